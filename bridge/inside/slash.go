package inside

import (
	"slices"
	"strings"
	"unicode"

	"unstuck/core/agent"
	"unstuck/core/health"
	"unstuck/core/settings"
	"unstuck/core/words"
)

var errUsage = words.Error("error.inside.usage")

// Slash answers /unstuck in a session. The language is that of DSH's page, or empty.
func (p Page) Slash(language string, session agent.Info, input string) (text string, ok bool) {
	v := p.view(language)
	text, err := v.slash(session, strings.TrimSpace(input))
	if err != nil {
		return v.Explain(err), false
	}
	return text, true
}

func (v view) slash(session agent.Info, input string) (string, error) {
	word, rest := input, ""
	if i := strings.IndexFunc(input, unicode.IsSpace); i >= 0 {
		word, rest = input[:i], strings.TrimSpace(input[i:])
	}
	engine := v.page.Engine
	switch word = strings.ToLower(word); {
	case word == "":
		return v.status(session)
	case slices.Contains(settings.Modes(), settings.Mode(word)) && rest == "":
		return v.setGeneralMode(settings.Mode(word))
	case word == "here" && rest != "":
		return v.setProjectMode(session.Project, strings.ToLower(rest))
	case session.ID == "": // to the engine that would mean every agent
	case word == "resume":
		return v.T("page.pause.resumed"), ifOver(engine.Resume(session.ID, rest), words.Error("error.inside.not-halted"))
	case word == "allow":
		return v.T("page.pause.allowed"), ifOver(engine.Allow(session.ID, rest), words.Error("error.inside.not-paused"))
	case word == "retry" && rest == "":
		return v.T("page.wait.retried"), ifOver(engine.RetryNow(session.ID), words.Error("error.inside.not-waiting"))
	}
	return "", errUsage
}

func (v view) setGeneralMode(mode settings.Mode) (string, error) {
	if err := v.page.Engine.Set(map[string]string{"mode": string(mode)}); err != nil {
		return "", words.Error("error.inside.mode", "Mode", v.modeName(v.page.Engine.Snapshot().Mode), "Cause", err)
	}
	lines := []string{v.T("inside.slash.general", "Mode", v.modeName(mode))}
	for _, project := range v.Settings.Projects {
		lines = append(lines, v.T("inside.slash.keeps", "Folder", project.Folder, "Mode", v.modeName(project.Mode)))
	}
	return strings.Join(lines, "\n"), nil
}

func (v view) setProjectMode(folder, mode string) (string, error) {
	if folder == "" {
		return "", words.Error("error.inside.no-folder")
	}
	err := v.page.Engine.Set(settings.ProjectChange(folder, mode))
	inForce := v.modeName(v.page.Engine.Snapshot().Settings.ModeFor(folder))
	if mode == settings.NoOwnMode {
		return v.T("inside.slash.here.default", "Mode", inForce, "Folder", folder), err
	}
	return v.T("inside.slash.here", "Mode", inForce, "Folder", folder), err
}

// status begins with what holds the session, since DSH's chat shows one line until it is opened.
func (v view) status(session agent.Info) (string, error) {
	var lines []string
	cards := v.cards(session.ID)
	for _, card := range cards.Cards {
		lines = append(lines, v.T("inside.slash.card", "Reason", card.Reason, "Title", card.Title))
	}
	switch {
	case len(lines) == 0:
		lines = append(lines, v.T("inside.slash.free"))
	case cards.More != "":
		lines = append(lines, cards.More)
	}
	if len(cards.Cards) > 0 && cards.Cards[0].State != Waiting {
		lines = append(lines, v.T("inside.slash.resume"))
	}
	reports, err := v.reportsOf(session.ID, 1)
	if len(reports) > 0 {
		last := reports[len(reports)-1]
		lines = append(lines, v.T("inside.slash.last", "Time", v.When(last.StartedAt, v.now), "What", last.In(v.PageVoice().Inside())))
	} else if err != nil {
		lines = append(lines, v.Explain(err))
	}
	return strings.Join(append(lines, v.modeLines(session.Project)...), "\n"), nil
}

func (v view) modeLines(folder string) []string {
	lines := []string{v.T("inside.slash.mode", "Mode", v.modeName(v.Mode))}
	if project, found := v.Settings.ProjectOf(folder); found {
		lines[0] = v.T("inside.slash.own-mode", "Mode", v.modeName(project.Mode), "Folder", project.Folder)
	}
	if !v.Settings.Retry.Enabled {
		lines = append(lines, v.T("inside.slash.no-retry"))
	}
	if obstacle := v.Problem(health.RecoverProblem); obstacle != nil {
		lines = append(lines, v.T("inside.slash.hindered", "Cause", obstacle))
	}
	return lines
}
