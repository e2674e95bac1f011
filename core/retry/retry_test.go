package retry

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"unstuck/core/settings"
)

func TestDecide(t *testing.T) {
	server := Failure{Code: "SERVER"}
	tests := map[string]struct {
		key, value string
		failure    Failure
		retried    int
		verdict    Verdict
		wait       time.Duration
	}{
		"first rung":                     {failure: server, verdict: Again, wait: 2 * time.Second},
		"fourth rung":                    {failure: server, retried: 3, verdict: Again, wait: 20 * time.Second},
		"five requests in all":           {failure: server, retried: 4, verdict: Exhausted},
		"last rung repeats":              {key: "retry.maxRetries", value: "9", failure: server, retried: 8, verdict: Again, wait: 20 * time.Second},
		"any code":                       {failure: Failure{Code: "AUTH"}, verdict: Again, wait: 2 * time.Second},
		"shorter Retry-After":            {failure: Failure{RetryAfter: time.Second}, verdict: Again, wait: 2 * time.Second},
		"Retry-After at the cap":         {failure: Failure{RetryAfter: 5 * time.Minute}, verdict: Again, wait: 5 * time.Minute},
		"Retry-After past the cap":       {failure: Failure{RetryAfter: 5*time.Minute + 1}, verdict: TooLong},
		"the cap does not shorten rungs": {key: "retry.maxWait", value: "1s", failure: server, verdict: Again, wait: 2 * time.Second},
		"repaired by DSH":                {key: "retry.maxRetries", value: "0", failure: Failure{Repairable: true}, verdict: Leave},
		"off":                            {key: "retry.enabled", value: "false", failure: server, verdict: Leave},
		"no retries":                     {key: "retry.maxRetries", value: "0", failure: server, verdict: Skip},
		"skipped by status":              {key: "retry.skipCodes", value: "401", failure: Failure{Code: "AUTH", Status: 401}, verdict: Skip},
		"another status":                 {key: "retry.skipCodes", value: "401", failure: Failure{Code: "AUTH", Status: 403}, verdict: Again, wait: 2 * time.Second},
		"a code is matched whole":        {key: "retry.skipCodes", value: "SERV", failure: server, verdict: Again, wait: 2 * time.Second},
		"skipped whatever it asks":       {key: "retry.skipCodes", value: "SERVER", failure: Failure{Code: "SERVER", RetryAfter: time.Hour}, verdict: Skip},
		"too long also on the last try":  {failure: Failure{RetryAfter: time.Hour}, retried: 4, verdict: TooLong},
		"skipped in any case":            {key: "retry.skipCodes", value: "server", failure: server, verdict: Skip},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			s := settings.Default()
			if test.key != "" {
				var err error
				s, err = s.With(test.key, test.value)
				require.NoError(t, err)
			}
			verdict, wait := Decide(s.Retry, test.failure, test.retried)
			assert.Equal(t, test.verdict, verdict)
			assert.Equal(t, test.wait, wait)
		})
	}
}

func TestWithRetriesOffASkippedCodeIsLeftToDSH(t *testing.T) {
	verdict, _ := Decide(settings.Retry{SkipCodes: []string{"AUTH"}}, Failure{Code: "AUTH"}, 0)
	assert.Equal(t, Leave, verdict)
}
