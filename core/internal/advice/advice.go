// Package advice words a trouble for the model.
package advice

import (
	"fmt"

	"unstuck/core/loop"
	"unstuck/core/report"
)

// Loop says what repeated, and what the model should do instead. The advice stands alone, and quotes no call.
func Loop(l *report.Loop) (what, advice string) {
	counted := func(format string) string { return fmt.Sprintf(format, l.ToolName, l.Count) }
	switch l.Rule {
	case loop.Streak:
		return counted("tool %q failed %d times in a row with the same arguments and error"),
			"Do not repeat that call. Read the error, then change the arguments or the approach, or ask the user."
	case loop.SameError:
		return counted("tool %q gave the same error %d times"),
			"Trying again is not helping. Deal with the cause of the error, use another tool, or ask the user."
	case loop.FailingCommand:
		return counted("tool %q failed in the same way %d times with no change in between"),
			"Running it again will not help. Change something first, take another approach, or ask the user."
	case loop.NoProgress:
		return counted("tool %q returned nothing new %d times"),
			"Use what you already have and take a different step. If you are waiting for something, sleep between checks."
	case loop.EmptyCalls:
		return counted("tool %q was called %d times to do nothing"),
			"Announcing a step does not take it. Make the call that does the work, or give your answer."
	case loop.FruitlessSearch:
		return counted("tool %q made %d searches that found nothing new"),
			"More wordings will not find it. List or read what is there, or conclude that it is absent and go on."
	case loop.OldFailures:
		return counted("tool %q failed %d times in a row in ways already seen"),
			"These attempts have all been made. Find the cause that they share and deal with it, or tell the user what blocks you."
	case loop.NearCopies:
		return counted("tool %q was called %d times with only numbers, comments or spacing changed, to the same result"),
			"Small variations change nothing. Use the result that you have, or make a real change."
	case loop.FutileEdits:
		return counted("tool %q failed in the same way %d times despite edits"),
			"The edits have not changed the failure. Find its cause before you edit again: check that you are changing the code that runs, and that nothing is missing from the environment."
	case loop.FailingWait:
		return counted("tool %q brought nothing new %d times despite waiting"),
			"Check that what you wait for is running, and read its log, or tell the user. If it is only slow, wait longer each time."
	case loop.IdleRounds:
		if l.ToolName != "" {
			return counted("tool %q set subagents going in %d turns in a row that brought nothing new"),
				"Do not delegate that job again, and send no thanks or acknowledgement: each message wakes the subagent, which wakes you. " +
					"Use the results that you have, do the next part yourself, or give your answer."
		}
		return fmt.Sprintf("%d rounds of the goal in a row did nothing new", l.Count),
			"Take a concrete step toward the goal. If it is met, complete it. If only the user can help, mark it blocked and say why. If you are waiting for something, sleep between checks."
	case loop.StoppedSubagents:
		return fmt.Sprintf("%d subagents in a row were stopped before their job was done", l.Count),
			"Sending one back or starting another ends the same way. Do that part yourself in another way, or tell the user what blocks it."
	case loop.RunawayArguments:
		return "the arguments of a tool call kept repeating the same text",
			"Make the call again with short arguments. To produce repetitive content, write a script that generates it."
	case loop.RepeatingText:
		return "the response kept repeating the same text",
			"Do not continue that text. Make the next tool call, or give a short answer."
	default:
		return "a tool call was written as text, so nothing ran",
			"Make it again as a real tool call, without markup in the answer."
	}
}

// Budget says that a budget is spent.
func Budget(spent, limit int) string {
	return fmt.Sprintf("%d tokens were spent on this task, and the budget is %d", spent, limit)
}

// Ceiling says that the daily ceiling is reached.
func Ceiling(c report.Ceiling) string {
	return fmt.Sprintf("all agents together have reached the user's daily spending ceiling of %s", c.Limit)
}

// Cutoff says how an answer was unfinished.
func Cutoff(cause report.CutoffCause) string {
	switch cause {
	case report.OutputLimit:
		return "the answer was cut off at the output limit"
	case report.NoAnswer:
		return "the response had no answer and no tool call"
	case report.MidSentence:
		return "the answer broke off in the middle of a sentence"
	case report.StrayTags:
		return "the answer ended in the tags of a tool call, and nothing ran"
	}
	return "the answer announced a next step, but made no tool call"
}
