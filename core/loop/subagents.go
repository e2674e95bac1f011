package loop

import "slices"

// MaxMessage is how many bytes are read of a message between agents.
const MaxMessage = 4096

const (
	rememberedTalk    = 512 // messages, and calls of subagents
	rememberedWorkers = 256
)

// What agents say to each other to be polite.
var courtesies = words{
	"thank", "thanks", "welcome", "appreciate", "appreciated", "noted", "understood", "acknowledged", "ack", "received", "got it", "roger",
	"ok", "okay", "agreed", "confirmed", "likewise", "glad", "pleasure", "cheers", "goodbye", "bye", "standing by", "signing off",
	"all clear", "all set", "all good", "sounds good", "no problem", "no reply", "nothing further", "no further", "let me know",
	"谢", "收到", "好的", "明白", "了解", "知道了", "客气", "辛苦", "待命", "再见",
}

var emptyTalkMark = hash("empty talk")

// familyTalk is what has passed between an agent and its subagents, and what those have done.
type familyTalk struct {
	known   []digest
	wording wording
	workers []digest // the subagents that have done something new since they were last heard
	gotOn   bool     // one has, since the agent last set any going
}

// learn reports whether the message or the call is new.
func (f *familyTalk) learn(mark digest) bool {
	if slices.Contains(f.known, mark) {
		return false
	}
	f.known = append(latest(f.known, rememberedTalk-1), mark)
	return true
}

// weighSent tells the recipients apart by the tool's answer, which names them.
func (f *familyTalk) weighSent(a *attempt) novelty {
	return f.weigh(a.Traits.Message, a.answer, nil)
}

// weighHeard does not tell the senders apart, since the same job goes to a new subagent each time.
func (f *familyTalk) weighHeard(message string) novelty { return f.weigh(message, 0, excuses) }

// weigh takes any message for news, however like the last, but a copy, a courtesy or an excuse.
func (f *familyTalk) weigh(message string, recipient digest, excuses words) novelty {
	message = message[:min(len(message), MaxMessage)]
	var p prose
	p.read(message, &f.wording)
	said := p.end(&f.wording)
	opening := string(p.opening)
	isEmpty := said != substantial && excuses.in(opening) || said < short && courtesies.in(opening)
	switch {
	case !f.learn(mix(recipient, steadyDigest(message, false, ""))):
		return stale
	case !isEmpty || f.learn(mix(recipient, emptyTalkMark)): // each may be thanked once
		return short
	case p.newHalves > 0 && !excuses.in(opening): // "Thanks. Now 18."
		return doubtful
	}
	return stale
}

// Hear takes what one of the agent's subagents has told it, with or without ending.
func (w *Watcher) Hear(subagent, message string) {
	turn := &w.idleRounds.turn
	turn.seeWords(w.talk.weighHeard(message))
	if i := slices.Index(w.talk.workers, hash(subagent)); i >= 0 {
		w.talk.workers, turn.moved = slices.Delete(w.talk.workers, i, i+1), true
	}
}

// Work is what the agents above a subagent need to know of one of its calls. It holds no text.
type Work struct {
	mark    digest // by which it is known again
	repeats bool   // it is worth doing again, as a wait is
}

// Work returns what the call comes to. It is false for talk, and for what else cannot be progress.
func (c *ParsedCall) Work(config Config) (Work, bool) {
	switch a := &c.attempt; {
	case a.effect == waits, a.effect == steps, slices.Contains(config.ExcludeTools, a.Tool):
		return Work{repeats: true}, true
	case a.Traits.Message != "", a.is(Bookkeeping), a.doesNothing():
		return Work{}, false
	case a.effect == looks || a.fails() && !a.writes() || a.polls():
		return Work{mark: a.answer}, true
	default:
		return Work{mark: a.key}, true
	}
}

// SeeWork takes a call that was made by one of the agent's subagents, or below it.
func (w *Watcher) SeeWork(subagent string, work Work) {
	if !work.repeats && !w.talk.learn(work.mark) {
		return
	}
	w.idleRounds.turn.moved, w.talk.gotOn = true, true
	if id := hash(subagent); !slices.Contains(w.talk.workers, id) {
		w.talk.workers = append(latest(w.talk.workers, rememberedWorkers-1), id)
	}
}

// seeDelegation knows that the same order with the same answer is no repeat, if subagents have got on in between.
func (w *Watcher) seeDelegation(a *attempt) {
	if a.Traits.Delegates && !a.fails() && w.talk.gotOn {
		w.talk.gotOn = false
		w.interruptRuns()
	}
}
