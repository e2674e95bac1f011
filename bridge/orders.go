package bridge

import (
	"fmt"
	"time"

	"unstuck/core/agent"
)

// take is the engine's way to the plugin.
func (p *peer) take(id string, order agent.Order) {
	message := messageOf(order)
	message.Agent = id
	p.pushes.add(message)
}

func messageOf(order agent.Order) outbound {
	switch o := order.(type) {
	case agent.Verdict:
		return outbound{
			Type: "answer", ID: o.Number, Hold: o.Hold, Notices: o.Notices, SilenceMs: milliseconds(o.Silence), Droppable: o.Droppable,
			Fold: o.Fold, GapMs: milliseconds(o.Gap), GoOn: o.GoOn, Rearm: o.Rearm, Spare: o.Spare, Short: o.Short, Code: o.FailAs,
		}
	case agent.Pace:
		return paceMessage(o)
	case agent.Cut:
		return outbound{Type: "cut", Turn: o.At.Turn, Step: o.At.Step, Notices: o.Notices, Waits: o.Waits}
	case agent.Hold:
		return outbound{Type: "hold", Action: agent.OrderAction(o.Action), Ms: new(milliseconds(agent.HoldOutlastsApp))}
	case agent.Drop:
		return outbound{
			Type: "drop", Turn: o.At.Turn, Step: o.At.Step, Code: o.Code, Text: o.Message,
			Again: o.Again, Of: o.Of, Notices: o.Notices, SilenceMs: milliseconds(o.Silence), Spare: o.Spare, Own: o.Own,
		}
	case agent.Wake:
		return outbound{Type: "wake", Text: o.Text}
	case agent.Abandon:
		return outbound{Type: "abandon", Stop: o.StopFamily}
	case agent.Watch:
		return outbound{Type: "watch", SilenceMs: milliseconds(o.Silence)}
	case agent.Look:
		return outbound{Type: "look", PID: o.LastPID}
	case agent.Open:
		return outbound{Type: "open"}
	case agent.Ping:
		return outbound{Type: "ping"}
	case agent.HaltGoal:
		return outbound{Type: "halt-goal", GoalID: o.ID, ByPause: o.ByPause}
	case agent.Revive:
		return outbound{Type: "revive", Notice: &o.Notice}
	case agent.Keep:
		return outbound{Type: "keep", Memo: o.Memo, Text: o.LastWords}
	}
	panic(fmt.Sprintf("the protocol has no message for %T", order))
}

func paceMessage(o agent.Pace) outbound {
	message := outbound{Type: "order", ID: o.Number, Action: o.Action, Report: o.Report, Log: o.Log, Of: o.Of}
	if o.Action == agent.OrderWait {
		message.Ms, message.Spare = new(milliseconds(o.Wait)), o.Spare
	}
	if o.Notice.Text != "" {
		message.Notices = []agent.Notice{o.Notice}
	}
	return message
}

// milliseconds rounds up, so that no wait is shorter than was asked.
func milliseconds(d time.Duration) int64 { return (d + time.Millisecond - 1).Milliseconds() }
