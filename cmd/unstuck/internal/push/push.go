// Package push sends what needs the person to the URLs of the push.urls setting, and keeps it until they have it.
// While there is nothing to send it runs no timer and holds no connection.
package push

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"unstuck/core"
	"unstuck/core/health"
	"unstuck/core/settings"
	"unstuck/core/words"
)

// Pusher follows one engine's alerts.
type Pusher struct {
	engine      *core.Engine
	settings    *settings.File
	clock       clockwork.Clock
	runName     RunNamer
	path        string // of the outbox; empty if that is in memory only
	unsubscribe func()
	lifetime    context.Context // of every try
	giveUp      context.CancelFunc
	woken       chan struct{}
	done        chan struct{}

	mu           sync.Mutex
	destinations []*destination // in the order of the setting
	outbox       outbox
	unsaved      bool // its latest write failed
	tries        int  // under way
	burstBegan   time.Time
	burstEnds    time.Time
	timer        clockwork.Timer
	timerAt      time.Time
}

// Start is StartWithOutbox for an engine that no other will follow. What is unsent at its end is lost.
func Start(engine *core.Engine, file *settings.File, clock clockwork.Clock, runName RunNamer) *Pusher {
	return StartWithOutbox(engine, file, clock, runName, "")
}

// StartWithOutbox pushes the engine's alerts from now on, to wherever the file's settings say at the time. It keeps
// what is unsent at the path, and goes on with what an earlier app has left there.
func StartWithOutbox(engine *core.Engine, file *settings.File, clock clockwork.Clock, runName RunNamer, path string) *Pusher {
	alerts, unsubscribe := engine.Events(core.AlertEvent)
	p := &Pusher{
		engine: engine, settings: file, clock: clock, runName: runName, path: path, unsubscribe: unsubscribe,
		woken: make(chan struct{}, 1), done: make(chan struct{}),
	}
	p.lifetime, p.giveUp = context.WithCancel(context.Background())
	if path != "" {
		var err error
		if p.outbox, err = readOutbox(path); errors.Is(err, errNewerFile) {
			p.path = ""
		}
		engine.ReportProblem(health.OutboxProblem, err)
	}
	file.OnChange(p.followSettings)
	p.followSettings()
	go p.run(alerts)
	return p
}

// Close sends at once all that is unsent, with no more than two tries, and waits for that until ctx is done. What has
// not got through by then stays in the outbox.
func (p *Pusher) Close(ctx context.Context) {
	p.unsubscribe()
	defer context.AfterFunc(ctx, p.giveUp)()
	<-p.done
}

// Test is the package's Test with the settings in force. What it finds also sets or clears the problem.
func (p *Pusher) Test(ctx context.Context) []health.PushResult {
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
	p.wake() // a URL that works again gets what it is owed
	return results
}

// Test sends a test message to each URL, once, and says what became of it.
func Test(ctx context.Context, s settings.Settings) []health.PushResult {
	message := s.ShownLanguage().T("push.test")
	results := make([]health.PushResult, len(s.PushURLs))
	var sending sync.WaitGroup
	for i, url := range s.PushURLs {
		sending.Go(func() {
			results[i] = health.PushResult{Number: i + 1, Service: settings.PushService(url), Err: send(ctx, url, message)}
		})
	}
	sending.Wait()
	return results
}

func (p *Pusher) followSettings() {
	p.mu.Lock()
	defer p.mu.Unlock()
	var listed []*destination
	for _, url := range p.settings.Current().PushURLs {
		if i := slices.IndexFunc(p.destinations, func(d *destination) bool { return d.url == url }); i >= 0 {
			listed = append(listed, p.destinations[i])
		} else {
			listed = append(listed, &destination{url: url, mark: markOf(url), failure: Check(url)})
		}
	}
	p.destinations = listed
	p.showFailuresLocked()
	p.wake()
}

func (p *Pusher) showFailuresLocked() {
	var all error
	for i, d := range p.destinations {
		if d.failure == nil {
			continue
		}
		failure := words.Error("error.push.url", "Number", i+1, "Service", settings.PushService(d.url), "Cause", d.failure)
		if all != nil {
			failure = fmt.Errorf("%w; %w", all, failure)
		}
		all = failure
	}
	p.engine.ReportProblem(health.PushProblem, all)
}
