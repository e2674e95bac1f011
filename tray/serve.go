package tray

import (
	"context"
	"time"

	"unstuck/core/health"
	"unstuck/core/words"
)

// redrawGap keeps a busy engine from making the menu busy too.
const redrawGap = 100 * time.Millisecond

// serve is the one goroutine that touches the menu. Once at rest, it has no timer.
func (t *tray) serve(ctx context.Context, menus <-chan *menu) {
	m := t.awaitMenu(ctx, menus)
	if m == nil {
		return
	}
	t.desktop.attach()
	changes, unsubscribe := t.engine.Subscribe()
	defer unsubscribe()

	t.local.readLogin()
	snapshot, taken := t.engine.Snapshot(), t.clock.Now()
	for {
		v := describe(snapshot, taken, t.clock.Now(), t.local)
		m.show(v, t.clock.Now())
		t.desktop.repaint()
		var tick <-chan time.Time
		if v.staleIn > 0 {
			tick = t.clock.After(max(v.staleIn, redrawGap))
		}
		select {
		case <-ctx.Done():
			return
		case <-tick:
			continue
		case <-changes:
			t.clock.Sleep(redrawGap - t.clock.Since(taken))
			if !tellsWhenMenuOpens {
				t.local.readLogin()
			}
		case <-t.opened:
			t.local.readLogin()
		case <-menuOpened():
			t.local.readLogin()
		case clicked := <-m.clicks:
			t.perform(clicked.click(t.clock.Now()))
		case a := <-t.requests:
			t.perform(a)
		}
		snapshot, taken = t.engine.Snapshot(), t.clock.Now()
	}
}

// awaitMenu reports a tray that never gets ready, as on Windows when the taskbar refuses the icon.
func (t *tray) awaitMenu(ctx context.Context, menus <-chan *menu) *menu {
	late := false
	for patience := t.clock.After(desktopPatience); ; {
		select {
		case <-ctx.Done():
			return nil
		case <-patience:
			late = true
			t.engine.ReportProblem(health.TrayProblem, words.Error("tray.no-host.lost"))
		case m := <-menus:
			if late {
				t.engine.ReportProblem(health.TrayProblem, nil)
			}
			return m
		}
	}
}
