package retry

import (
	"cmp"
	"slices"
	"time"
)

// Gap is the least time between two releases on one provider: 250 ms, and a margin for the plugins' timers.
const Gap = 275 * time.Millisecond

// tooLateToMove is how close to its time a wait counts as over, because a new order might not reach its timer.
const tooLateToMove = 25 * time.Millisecond

// Wait is what one failed request has to wait for, other agents aside. Its durations count from FailedAt.
type Wait struct {
	FailedAt   time.Time
	Own        time.Duration // its rung or its Retry-After, whichever is longer
	RetryAfter time.Duration // zero when the provider named none
	Max        time.Duration // retry.maxWait: sharing never takes the wait past it
}

// shared is how long the wait holds others back. A Retry-After past Max, which only Recover sits out, holds nobody.
func (w Wait) shared() time.Duration {
	if w.RetryAfter > w.Max {
		return 0
	}
	return w.RetryAfter
}

// Move says when a wait now ends.
type Move[K comparable] struct {
	Who K
	Due time.Time
}

// Line is the agents that wait for one provider, each known by a key. The zero value is empty and ready.
//
// An agent is ready when its own wait and any Retry-After that it inherited have passed. Agents go in the order in
// which they are ready, then of arrival, Gap apart. So nobody can get ahead of one that is ready, and a long wait
// holds up no short one. A Retry-After binds all who come while it stands. One who was there before it is held
// anew only once, and only by a longer one than it already serves.
type Line[K comparable] struct {
	places   []*place[K] // in the order of their turns
	byKey    map[K]*place[K]
	arrivals int
	hold     hold      // the Retry-After that ends last
	released time.Time // when the latest agent went
	loose    bool      // an agent left early, and the others have not closed up
}

type hold struct {
	until  time.Time
	length time.Duration
}

type place[K comparable] struct {
	who       K
	arrival   int
	wait      Wait
	inherited hold
	heldAnew  bool
	hurried   bool
	latest    time.Time // nothing takes due past it
	due       time.Time // zero until it is first arranged
}

// Join adds an agent whose request failed just now, in place of any wait that it had. The moves include its own.
func (l *Line[K]) Join(now time.Time, who K, wait Wait) []Move[K] {
	p := l.add(now, who, wait)
	told := l.learn(wait)
	for _, other := range l.places {
		other.holdAnew(told)
	}
	if l.hold.until.After(now) {
		p.inherited = l.hold
	}
	return l.arrange(now)
}

// Rejoin adds an agent whose plugin is already timing a wait that ends after wait.Own. It moves nobody.
func (l *Line[K]) Rejoin(now time.Time, who K, wait Wait) {
	l.add(now, who, wait).due = wait.FailedAt.Add(wait.Own)
	l.learn(wait)
}

// Hurry is Retry now: these agents go first, whatever held them, and still Gap apart.
func (l *Line[K]) Hurry(now time.Time, who ...K) []Move[K] {
	for _, key := range who {
		if p := l.byKey[key]; p != nil && !p.hurried {
			l.arrivals++
			p.hurried, p.arrival, p.latest = true, l.arrivals, p.due
		}
	}
	return l.arrange(now)
}

// Answered says that the provider has answered a request, which ends the holds that were only inherited. It costs
// nothing while there are none.
func (l *Line[K]) Answered(now time.Time) []Move[K] {
	if l.hold.until.IsZero() && !l.loose {
		return nil
	}
	l.hold = hold{}
	for _, p := range l.places {
		if p.inherited.until.After(now) {
			p.inherited = hold{until: now}
		}
	}
	return l.arrange(now)
}

// Leave takes an agent out, whether its wait ran out or was cut short. The others close up at the next change and
// not now, or a crowd that leaves one by one would be given new times for each of them.
func (l *Line[K]) Leave(now time.Time, who K) {
	p := l.byKey[who]
	if p == nil {
		return
	}
	delete(l.byKey, who)
	i := slices.Index(l.places, p)
	l.places = slices.Delete(l.places, i, i+1)
	switch {
	case len(l.places) == 0: // so that a lone agent waits exactly its own time
		*l = Line[K]{}
	case p.hasGone(now):
		l.released = later(l.released, p.due)
	default:
		l.loose = true
	}
}

// Due returns when an agent's wait ends, or the zero time if it is not in line.
func (l *Line[K]) Due(who K) time.Time {
	if p := l.byKey[who]; p != nil {
		return p.due
	}
	return time.Time{}
}

// Len returns how many agents are in line.
func (l *Line[K]) Len() int { return len(l.places) }

func (l *Line[K]) add(now time.Time, who K, wait Wait) *place[K] {
	l.Leave(now, who)
	if l.byKey == nil {
		l.byKey = map[K]*place[K]{}
	}
	l.arrivals++
	p := &place[K]{who: who, arrival: l.arrivals, wait: wait, latest: wait.FailedAt.Add(max(wait.Own, wait.Max))}
	l.places, l.byKey[who] = append(l.places, p), p
	return p
}

// learn takes note of the hold that a wait puts on others, and returns it.
func (l *Line[K]) learn(wait Wait) hold {
	told := hold{until: wait.FailedAt.Add(wait.shared()), length: wait.shared()}
	if told.length > 0 && told.until.After(l.hold.until) {
		l.hold = told
	}
	return told
}

func (l *Line[K]) arrange(now time.Time) (moves []Move[K]) {
	l.loose = false
	slices.SortFunc(l.places, func(a, b *place[K]) int {
		return cmp.Or(a.ready().Compare(b.ready()), cmp.Compare(a.arrival, b.arrival))
	})
	previous := l.released
	for _, p := range l.places {
		if p.hasGone(now) {
			previous = later(previous, p.due)
		}
	}
	for _, p := range l.places {
		if p.hasGone(now) {
			continue
		}
		due := earlier(later(later(now, p.ready()), previous.Add(Gap)), p.latest)
		if !due.Equal(p.due) {
			p.due, moves = due, append(moves, Move[K]{p.who, due})
		}
		previous = later(previous, due)
	}
	return moves
}

func (p *place[K]) holdAnew(told hold) {
	if !p.heldAnew && told.length > max(p.wait.RetryAfter, p.inherited.length) && told.until.After(p.ready()) {
		p.inherited, p.heldAnew = told, true
	}
}

// ready is the zero time for a hurried agent, which so comes first.
func (p *place[K]) ready() time.Time {
	if p.hurried {
		return time.Time{}
	}
	return earlier(later(p.wait.FailedAt.Add(p.wait.Own), p.inherited.until), p.latest)
}

func (p *place[K]) hasGone(now time.Time) bool {
	return !p.due.IsZero() && p.due.Sub(now) <= tooLateToMove
}

func earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
