package core_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/coretest"
	"unstuck/core/fleet"
	"unstuck/core/loop"
	"unstuck/core/report"
	"unstuck/core/store"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// fixture is an engine with one host, whose agent "s1" is at the first step of its first turn.
type fixture struct {
	*testing.T
	clock  *testClock
	engine *core.Engine
	host   *coretest.Host
	agent  *coretest.Agent
	events <-chan core.Event
}

func newFixture(t *testing.T, keysAndValues []string) fixture {
	f := fixture{T: t, clock: newTestClock()}
	f.engine = coretest.Engine(t, t.TempDir(), f.clock)
	for i := 0; i < len(keysAndValues); i += 2 {
		f.set(keysAndValues[i], keysAndValues[i+1])
	}
	return f
}

var firstDSH = fleet.HostInfo{PID: 7, DSHHome: "/dsh"}

func start(t *testing.T, keysAndValues ...string) fixture {
	f := newFixture(t, keysAndValues).connected()
	f.agent = f.host.Start(agent.Info{ID: "s1", Project: "/shop", Title: "A secret title"})
	return f
}

// connected adds a host, and a record of the alerts.
func (f fixture) connected() fixture {
	events, cancel := f.engine.Events(core.AlertEvent)
	f.Cleanup(cancel)
	f.events, f.host = events, coretest.Connect(f.engine, firstDSH)
	return f
}

func (f fixture) set(key, value string) {
	require.NoError(f, f.engine.Set(map[string]string{key: value}))
}

func (f fixture) reports() []report.Report {
	f.engine.Reports().Flush()
	reports, err := f.engine.Reports().List(store.Filter{Limit: 100})
	require.NoError(f, err)
	return reports
}

func (f fixture) onlyReport() report.Report {
	reports := f.reports()
	require.Len(f, reports, 1)
	return reports[0]
}

// raised returns the kinds of the alerts since it was last called.
func (f fixture) raised() (kinds []agent.AlertKind) {
	for len(f.events) > 0 {
		kinds = append(kinds, (<-f.events).Alert.Kind)
	}
	return kinds
}

func (f fixture) phase() agent.Phase {
	for _, a := range f.engine.Snapshot().Agents {
		if a.ID == f.agent.ID {
			return a.Phase
		}
	}
	return agent.Idle
}

// acts leaves out of a verdict what every one has, so that it is zero if it lets the agent be.
func acts(verdict agent.Verdict) agent.Verdict {
	verdict.Number, verdict.Silence, verdict.Droppable, verdict.Short = 0, 0, false, 0
	return verdict
}

func (f fixture) stopping(atLimit bool) agent.Verdict {
	return f.agent.Stopping(agent.Stopping{AtLimit: atLimit})
}

// progress has the agent write a new file, and begin its next step.
func (f fixture) progress(name string) {
	f.agent.Spend(0)
	f.agent.Call(loop.Call{Tool: "write", Arguments: `{"file_path":"` + name + `","content":"` + name + `"}`, Traits: loop.Traits{Kind: loop.Editor}})
	f.agent.Step(false)
}
