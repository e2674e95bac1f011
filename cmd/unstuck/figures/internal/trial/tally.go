package trial

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"text/tabwriter"
)

// round is the samples of one task and seed, one for each arm.
type round map[Arm]Sample

// measure is something that is counted of each sample.
type measure struct {
	name    string
	of      func(Sample) float64
	isShare bool
}

func share(name string, holds func(Sample) bool) measure {
	return measure{name, func(s Sample) float64 {
		if holds(s) {
			return 1
		}
		return 0
	}, true}
}

var measures = []measure{
	share("next call leaves the loop", func(s Sample) bool { return s.Next == left }),
	share("next call repeats", func(s Sample) bool { return s.Next == repeated }),
	share("no next call", func(s Sample) bool { return s.Next == talked }),
	share("solved", func(s Sample) bool { return s.Solved }),
	{name: "tokens for each sample", of: func(s Sample) float64 { return float64(s.tokens()) }},
}

// Table gives each arm's figures and the differences between arms, with 95% intervals. It counts only the tasks and
// seeds that every arm has run.
func Table(samples []Sample) string {
	rounds := wholeRounds(samples)
	if len(rounds) == 0 {
		return "No task has been run in every arm.\n"
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "%d samples an arm\talone\tobserve\trecover\tobserve - alone\trecover - alone\trecover - observe\n", len(rounds))
	for _, m := range measures {
		cells := []string{m.name}
		for _, arm := range Arms {
			cells = append(cells, m.level(rounds, arm))
		}
		cells = append(cells, m.gain(rounds, Observe, Alone), m.gain(rounds, Recover, Alone), m.gain(rounds, Recover, Observe))
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	_ = table.Flush() // a Builder takes everything
	return text.String()
}

func wholeRounds(samples []Sample) []round {
	var rounds []round
	byKey := map[Key]round{}
	for _, s := range samples {
		key := Key{Trap: s.Trap, Seed: s.Seed}
		if byKey[key] == nil {
			byKey[key] = round{}
			rounds = append(rounds, byKey[key])
		}
		byKey[key][s.Arm] = s
	}
	return slices.DeleteFunc(rounds, func(r round) bool { return len(r) < len(Arms) })
}

func (m measure) level(rounds []round, arm Arm) string {
	value := func(r round) float64 { return m.of(r[arm]) }
	average, n := mean(rounds, value), float64(len(rounds))
	if m.isShare {
		low, high := wilson(average, n)
		return fmt.Sprintf("%.0f (%.0f%%, %.0f to %.0f)", average*n, 100*average, 100*low, 100*high)
	}
	low, high := bootstrap(rounds, value)
	return fmt.Sprintf("%.0f (%.0f to %.0f)", average, low, high)
}

// gain is in percentage points for a share.
func (m measure) gain(rounds []round, arm, over Arm) string {
	scale := 1.0
	if m.isShare {
		scale = 100
	}
	value := func(r round) float64 { return scale * (m.of(r[arm]) - m.of(r[over])) }
	low, high := bootstrap(rounds, value)
	return fmt.Sprintf("%+.0f (%+.0f to %+.0f)", mean(rounds, value), low, high)
}

func mean(rounds []round, value func(round) float64) float64 {
	sum := 0.0
	for _, r := range rounds {
		sum += value(r)
	}
	return sum / float64(len(rounds))
}

// wilson is the 95% score interval of a share of n trials.
func wilson(p, n float64) (low, high float64) {
	const z = 1.96
	centre, spread := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return max(0, centre-spread) / (1 + z*z/n), (centre + spread) / (1 + z*z/n)
}

// bootstrap is the 95% interval of a mean. It draws whole tasks, since one task's seeds are much alike.
func bootstrap(rounds []round, value func(round) float64) (low, high float64) {
	byTrap := map[string][]round{}
	for _, r := range rounds {
		byTrap[r[Alone].Trap] = append(byTrap[r[Alone].Trap], r)
	}
	traps := slices.Sorted(maps.Keys(byTrap))
	random := rand.New(rand.NewPCG(1, 1))
	means := make([]float64, 4000)
	for i := range means {
		var drawn []round
		for range traps {
			drawn = append(drawn, byTrap[traps[random.IntN(len(traps))]]...)
		}
		means[i] = mean(drawn, value)
	}
	slices.Sort(means)
	tail := len(means) / 40
	return means[tail], means[len(means)-1-tail]
}
