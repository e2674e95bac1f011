package inside

import (
	"context"
	"reflect"
	"time"
)

// settleFor gathers the changes of one moment, and bounds what a busy engine costs here.
const settleFor = 100 * time.Millisecond

// Follow notes what the page shows now, and returns the work of calling changed whenever that is no longer so, until ctx
// is done. Steps and tokens are no change, so the page of a healthy agent asks for nothing.
func (p Page) Follow(changed func()) (work func(ctx context.Context)) {
	signals, cancel := p.Engine.Subscribe()
	last := p.shown()
	return func(ctx context.Context) {
		defer cancel()
		for {
			select {
			case <-ctx.Done():
				return
			case <-signals:
			}
			time.Sleep(settleFor)
			if now := p.shown(); !reflect.DeepEqual(now, last) {
				last = now
				changed()
			}
		}
	}
}

// shown is all that the parts are made from, less the time that passes.
func (p Page) shown() []any {
	v := p.view("en")
	shown := []any{v.Mode, v.Settings.FailureLimit, len(v.Settings.Projects), v.ReportsRevision, v.Ongoing(), v.Stopped, v.Asking}
	for _, pause := range v.Paused {
		shown = append(shown, pause, v.agents[pause.ID].Running)
	}
	for _, wait := range v.Retries {
		shown = append(shown, wait.Key, wait.NextAt, wait.Agent)
	}
	return shown
}
