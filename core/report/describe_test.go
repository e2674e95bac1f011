package report

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"unstuck/core/words"
)

func TestACapitalNeverChangesAnInnerText(t *testing.T) {
	v := words.Voice{Name: func(name string) string { return name }, Capital: true}
	r := Report{Retry: &Retry{Provider: "relay", Tries: []Try{{Code: "UNSTUCK_SILENT"}}}}
	assert.Equal(t, "A request to relay failed once with no answer", r.In(v))
}

func TestAStateTellsALiveTroubleFromOneThatJustEnded(t *testing.T) {
	for _, c := range []struct {
		loop       Loop
		ending     Ending
		live, over string
	}{
		{Loop{Action: Observed}, Stuck, "state.looping", "ending.stuck"},
		{Loop{Action: Redirected}, Stuck, "state.redirecting", "ending.stuck"},
		{Loop{Action: Paused}, Stuck, "action.paused", "ending.stuck"},
		{Loop{Action: Redirected}, GotPast, "ending.recovered", "ending.recovered"},
		// The first release stored no ending.
		{Loop{Action: Observed}, "", "state.looping", "action.observed"},
		{Loop{Action: Paused}, "", "action.paused", "ending.stuck"},
		{Loop{Action: Paused, ResumedAt: time.Unix(1, 0)}, "", "state.looping", "ending.resumed"},
	} {
		r := Report{Loop: &c.loop, Ending: c.ending}
		assert.Equal(t, []string{c.live, c.over}, []string{r.StateID(true), r.StateID(false)})
	}
}
