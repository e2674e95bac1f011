// Package push sends what needs the person to the URLs of the push.urls setting. While there is nothing to send
// it runs no timer and holds no connection.
package push

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"unstuck/assets"
	"unstuck/core"
	"unstuck/core/phrase"
	"unstuck/core/settings"
)

// A burst ends with this much quiet, or has lasted long enough.
const (
	burstQuiet   = 1500 * time.Millisecond
	longestBurst = 10 * time.Second
)

// Pusher follows one engine's alerts.
type Pusher struct {
	engine      *core.Engine
	settings    *settings.File
	clock       clockwork.Clock
	unsubscribe func()
	closing     chan struct{}
	working     sync.WaitGroup

	mu           sync.Mutex
	destinations []*destination // in the order of the setting
}

// Start pushes the engine's alerts from now on, to wherever the file's settings say at the time.
func Start(engine *core.Engine, file *settings.File, clock clockwork.Clock) *Pusher {
	alerts, unsubscribe := engine.Events(core.AlertEvent)
	p := &Pusher{engine: engine, settings: file, clock: clock, unsubscribe: unsubscribe, closing: make(chan struct{})}
	file.OnChange(p.followSettings)
	p.followSettings()
	p.working.Go(func() { p.gather(alerts) })
	return p
}

// Close sends at once all that is unsent, with no more than two tries, and waits for that until ctx is done.
func (p *Pusher) Close(ctx context.Context) {
	p.unsubscribe()
	done := make(chan struct{})
	go func() { p.working.Wait(); close(done) }()
	select {
	case <-done:
	case <-ctx.Done():
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, d := range p.destinations {
		if d.sending && d.failure == nil {
			d.failure = errTimeout
		}
	}
	p.showFailuresLocked()
}

// Test is the package's Test with the settings in force. What it finds also sets or clears the problem.
func (p *Pusher) Test(ctx context.Context) []core.PushResult {
	current := p.settings.Current()
	results := Test(ctx, current)
	if ctx.Err() != nil {
		return results
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, d := range p.destinations {
		if i := slices.Index(current.PushURLs, d.url); i >= 0 {
			d.failure = results[i].Err
		}
	}
	p.showFailuresLocked()
	return results
}

// Test sends a test message to each URL, once, and says what became of it.
func Test(ctx context.Context, s settings.Settings) []core.PushResult {
	message := assets.MessagesIn(s.Language).T("push.test")
	results := make([]core.PushResult, len(s.PushURLs))
	var sending sync.WaitGroup
	for i, url := range s.PushURLs {
		sending.Go(func() {
			results[i] = core.PushResult{Number: i + 1, Service: settings.PushService(url), Err: send(ctx, url, message)}
		})
	}
	sending.Wait()
	return results
}

// gather hands each burst of alerts to the destinations, until the subscription ends.
func (p *Pusher) gather(alerts <-chan core.Event) {
	defer close(p.closing)
	var burst []news
	var began time.Time
	var over <-chan time.Time
	for {
		select {
		case event, open := <-alerts:
			if !open {
				p.post(burst)
				return
			}
			if len(p.settings.Current().PushURLs) == 0 || !worthPushing(*event.Alert) {
				continue
			}
			if burst == nil {
				began = p.clock.Now()
			}
			burst = append(burst, news{alert: event.Alert})
			over = p.clock.After(min(burstQuiet, longestBurst-p.clock.Since(began)))
		case <-over:
			p.post(burst)
			burst, over = nil, nil
		}
	}
}

func worthPushing(alert core.Alert) bool {
	switch alert.Kind {
	case core.AgentStopped, core.AgentAsking, core.BudgetSpent, core.GoalCompleted, core.DSHEnded,
		core.LoopGoesOn, core.BalanceEmpty, core.LongOutage, core.OnSpare, core.SpareFailed:
		return true
	case core.AgentPaused:
		return alert.Agent.Parent == "" // a paused subagent ends, and its parent goes on
	case core.LoopObserved:
		return alert.Mode == settings.Observe // in the other modes a pause follows if the loop does, or LoopGoesOn
	case core.StreamSilent:
		return alert.Report.ID == "" // there is a report when Recover is reconnecting
	}
	return false
}

func (p *Pusher) post(burst []news) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, d := range p.destinations {
		d.unsent = append(d.unsent, burst...)
		if len(d.unsent) > 0 && !d.sending {
			d.sending = true
			p.working.Go(func() { p.serve(d) })
		}
	}
}

func (p *Pusher) followSettings() {
	p.mu.Lock()
	defer p.mu.Unlock()
	var listed []*destination
	for _, url := range p.settings.Current().PushURLs {
		if i := slices.IndexFunc(p.destinations, func(d *destination) bool { return d.url == url }); i >= 0 {
			listed = append(listed, p.destinations[i])
		} else {
			listed = append(listed, &destination{url: url, failure: Check(url)})
		}
	}
	p.destinations = listed
	p.showFailuresLocked()
}

func (p *Pusher) showFailuresLocked() {
	var all error
	for i, d := range p.destinations {
		if d.failure == nil {
			continue
		}
		failure := phrase.Errorf("push URL %d (%s): %w", i+1, settings.PushService(d.url), d.failure)
		if all != nil {
			failure = phrase.Errorf("%w; %w", all, failure)
		}
		all = failure
	}
	p.engine.ReportProblem(core.PushProblem, all)
}
