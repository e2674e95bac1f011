package bridge

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"unstuck/core"
	"unstuck/core/agent"
	"unstuck/core/fleet"
	"unstuck/core/health"
	"unstuck/core/settings"
)

// slash answers /unstuck. Switching the mode writes to disk, so it runs beside the agents' events.
func (p *peer) slash(id int, info agent.Info, input string) {
	if !p.slashing.CompareAndSwap(false, true) {
		p.send(outbound{Type: "answer", ID: id, Text: "Unstuck is still busy with the last /unstuck."})
		return
	}
	p.workers.Go(func() {
		text, ok := runSlash(p.engine, info, input)
		p.slashing.Store(false)
		p.send(outbound{Type: "answer", ID: id, OK: ok, Text: text})
	})
}

func runSlash(engine *core.Engine, info agent.Info, input string) (text string, ok bool) {
	id := info.ID
	word, instruction := strings.TrimSpace(input), ""
	if i := strings.IndexFunc(word, unicode.IsSpace); i >= 0 {
		word, instruction = word[:i], word[i:]
	}
	word = strings.ToLower(word)
	switch {
	case word == "":
		return statusText(engine.Snapshot(), info), true
	case slices.Contains(settings.Modes(), settings.Mode(word)) && instruction == "":
		return setGeneralMode(engine, word)
	case word == "here" && instruction != "":
		return setProjectMode(engine, info.Project, strings.ToLower(strings.TrimSpace(instruction)))
	case id == "": // to the engine that would mean every agent
	case word == "resume":
		return outcome(engine.Resume(id, instruction), "Resumed.", "This agent is neither paused nor stopped.")
	case word == "allow":
		return outcome(engine.Allow(id, instruction), "Resumed, and that pattern is allowed for this session.", "This agent is not paused.")
	case word == "retry" && instruction == "":
		return outcome(engine.RetryNow(id), "Retrying now.", "This agent is not waiting for a retry.")
	}
	return "Usage: /unstuck [observe|pause|recover], /unstuck here observe|pause|recover|default, /unstuck resume|allow [instruction], or /unstuck retry", false
}

func setGeneralMode(engine *core.Engine, mode string) (text string, ok bool) {
	err := engine.Set(map[string]string{"mode": mode})
	current := engine.Snapshot().Settings
	if err != nil {
		return fmt.Sprintf("Unstuck is in %s mode: %v", current.Mode, err), false
	}
	text = fmt.Sprintf("Unstuck is now in %s mode. That is the general mode, for every project without one of its own; "+
		"/unstuck here MODE sets this project's.", mode)
	for _, project := range current.Projects {
		text += fmt.Sprintf("\n%s keeps its own: %s.", project.Folder, project.Mode)
	}
	return text, true
}

func setProjectMode(engine *core.Engine, folder, mode string) (text string, ok bool) {
	if folder == "" {
		return "This session's folder is not known. If it has one, run `unstuck install` and restart DSH.", false
	}
	if err := engine.Set(settings.ProjectChange(folder, mode)); err != nil {
		return err.Error(), false
	}
	return fmt.Sprintf("Unstuck is now in %s mode for %s. Other projects are as they were.", engine.Snapshot().Settings.ModeFor(folder), folder), true
}

func outcome(err error, done, nothingToDo string) (text string, ok bool) {
	switch {
	case errors.Is(err, fleet.ErrNotPaused) || errors.Is(err, fleet.ErrNotWaiting):
		return nothingToDo, false
	case err != nil:
		return err.Error(), false
	}
	return done, true
}

func statusText(s core.Snapshot, info agent.Info) string {
	id := info.ID
	retries := "off"
	if s.Settings.Retry.Enabled {
		retries = "on"
	}
	lines := []string{fmt.Sprintf("Unstuck is in %s mode; automatic retry is %s.", s.Mode, retries)}
	if project, found := s.Settings.ProjectOf(info.Project); found {
		lines = append(lines, fmt.Sprintf("This project has its own mode: %s, set for %s.", project.Mode, project.Folder))
	}
	for _, pause := range s.Paused {
		if pause.ID == id {
			lines = append(lines, "This agent is paused. Send a new message, or type /unstuck resume or /unstuck allow.")
		}
	}
	for _, stop := range s.Stopped {
		if stop.ID == id {
			lines = append(lines, fmt.Sprintf("This agent is stopped: %s. Type /unstuck resume to go on.", stop.Describe()))
		}
	}
	if obstacle := s.Problem(health.RecoverProblem); obstacle != nil {
		lines = append(lines, fmt.Sprintf("Recover acts as Pause for some agents: %v.", obstacle))
	}
	if len(s.Recent) == 0 {
		lines = append(lines, "No reports yet.")
	} else {
		last := s.Recent[0]
		lines = append(lines, fmt.Sprintf("Last report, %s: %s.", last.StartedAt.Local().Format(time.DateTime), last.Describe()))
	}
	return strings.Join(lines, "\n")
}
