package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"unstuck/core/health"
	"unstuck/core/loop"
	"unstuck/core/settings"
)

// typedOverField carries what a text field showed when the person began to type in it.
const typedOverField = "typedOver"

// typed is a setting as its field shows it.
func typed(s settings.Settings, key string) string {
	switch key {
	case "budget.tokens":
		return number(s.BudgetTokens)
	case dailyKey:
		return settings.FormatAmount(s.BudgetDaily)
	case spareKey:
		return s.Recovery.Fallback
	}
	text, _ := s.Shown(key) // the keys are ours
	return strings.ReplaceAll(text, ",", ", ")
}

type autostartState struct {
	on  bool
	err error
}

func (s *Server) settingsScreen(_ echo.Context, v view) (screen, error) {
	var autostart *autostartState
	if v.services.Autostart != nil && v.services.SetAutostart != nil {
		on, err := v.services.Autostart()
		autostart = &autostartState{on, err}
	}
	used, _ := s.engine.Reports().RunModels() // settings must stay within reach when the database is not
	return screen{section: "settings", title: v.T("page.settings"), body: v.settings(autostart, used)}, nil
}

// lastValue reads a field. A switch sends "false", followed by "true" if it is on.
func lastValue(c echo.Context, name string) string {
	values := c.Request().PostForm[name]
	if len(values) == 0 {
		return ""
	}
	return values[len(values)-1]
}

func switchedOn(c echo.Context) bool { return lastValue(c, "on") == strconv.FormatBool(true) }

// proposal is a form's settings, tried on those in force.
type proposal struct {
	changes map[string]string
	result  settings.Settings // with the valid changes
	invalid map[string]string // what is wrong with each of the others
}

func (v view) propose(c echo.Context) (proposal, error) {
	p := proposal{changes: map[string]string{}, result: v.Settings, invalid: map[string]string{}}
	for key := range c.Request().PostForm {
		if key == confirmField || key == typedOverField {
			continue
		}
		if !slices.Contains(settings.Keys(), key) {
			return p, errBadRequest
		}
		var err error
		p.changes[key] = lastValue(c, key)
		p.result, err = p.result.With(key, p.changes[key])
		if invalid, ok := errors.AsType[*settings.InvalidError](err); ok {
			p.invalid[key] = v.allowed(invalid)
		}
	}
	if invalid, ok := errors.AsType[*settings.InvalidError](v.Settings.CheckCurrency(v.Settings.AsShown(p.changes))); ok {
		p.invalid[invalid.Key] = v.allowed(invalid)
	}
	// A page that moved to a blocked port could not even show its warning.
	if blocked := blockedByBrowsers(p.result.Port); blocked != nil && p.result.Port != v.Settings.Port {
		p.invalid["port"] = v.warning(blocked)
	}
	return p, nil
}

func (s *Server) checkSettings(c echo.Context) error {
	v := s.view(c)
	p, err := v.propose(c)
	if err != nil {
		return err
	}
	var preview strings.Builder
	if err := v.preview(p.result).Render(c.Request().Context(), &preview); err != nil {
		return err
	}
	return c.JSON(http.StatusOK, answer{Invalid: p.invalid, Preview: preview.String()})
}

// recheckSettings says what now stands against text that was refused earlier. It may be only that it is not saved.
func (s *Server) recheckSettings(c echo.Context) error {
	v := s.view(c)
	p, err := v.propose(c)
	if err != nil {
		return err
	}
	obstacle := v.portRefusal(p)
	fault := v.Problem(health.SettingsProblem)
	if isMistake := fault != nil && !errors.Is(fault, settings.ErrNotSaved) && !errors.Is(fault, settings.ErrLost); isMistake && obstacle == "" {
		obstacle = v.T(errNotChanged.messageID()) + "\n" + v.Explain(fault)
	}
	for key := range p.changes {
		p.invalid[key] = cmp.Or(p.invalid[key], obstacle, v.T("page.settings.unsaved"))
	}
	return c.JSON(http.StatusOK, answer{Invalid: p.invalid})
}

func (s *Server) saveSettings(c echo.Context, v view) (answer, error) {
	p, err := v.propose(c)
	if err != nil || len(p.invalid) > 0 {
		return answer{Invalid: p.invalid}, err
	}
	if taken := v.portRefusal(p); taken != "" {
		return answer{Invalid: map[string]string{"port": taken}}, nil
	}
	ask, err := s.askBeforePruning(c, v, p.result.KeepDays)
	if ask != nil || err != nil {
		return answer{Ask: ask}, err
	}
	result, err := s.edit(c, "page.settings.saved", func(current settings.Settings) (map[string]string, error) {
		if ask = v.askBeforeOverwriting(c, p, current); ask != nil {
			return nil, errNotChanged
		}
		return current.AsShown(p.changes), nil
	})
	if ask != nil {
		return answer{Ask: ask}, nil
	}
	if _, switching := p.changes["mode"]; switching && len(v.Settings.Projects) > 0 && result.Detail == "" {
		result.Message = v.T("page.settings.saved.general", "Projects", v.projectNames(v.Settings.Projects))
	}
	inForce := s.engine.Snapshot().Settings
	result.Saved = map[string]string{}
	for key := range p.changes {
		result.Saved[key] = typed(inForce, key)
	}
	return result, err
}

// portRefusal says why the page could not move to the proposed port, or is empty.
func (v view) portRefusal(p proposal) string {
	port := p.result.Port
	if port == 0 || port == v.Settings.Port || strings.HasSuffix(v.origin, ":"+strconv.Itoa(port)) {
		return ""
	}
	listener, err := listenOn(port)
	if err != nil {
		return v.T("page.settings.port-taken", "Cause", err)
	}
	_ = listener.Close() // it was only a try
	return ""
}

// askBeforeOverwriting guards a value that the person never saw in the field, such as one from an edit of the file.
func (v view) askBeforeOverwriting(c echo.Context, p proposal, current settings.Settings) *question {
	if !c.Request().PostForm.Has(typedOverField) {
		return nil
	}
	for key := range p.changes {
		seen, _ := current.With(key, lastValue(c, typedOverField))
		if now, mine := typed(current, key), typed(p.result, key); now != typed(seen, key) && now != mine {
			none := v.T("page.settings.none")
			return v.question("page.overwrite.ask", key+"="+now,
				"Name", v.T("page.setting."+key), "Now", cmp.Or(now, none), "Mine", cmp.Or(mine, none)).unlessConfirmed(c)
		}
	}
	return nil
}

func (s *Server) askBeforePruning(c echo.Context, v view, days int) (*question, error) {
	if days == v.Settings.KeepDays {
		return nil, nil
	}
	reports, reportsErr := s.engine.Reports().CountOlderThan(days)
	runs, runsErr := s.engine.Reports().CountRunsOlderThan(days)
	if err := cmp.Or(reportsErr, runsErr); reports+runs == 0 || err != nil {
		return nil, err
	}
	var lost []string
	if reports > 0 {
		lost = append(lost, v.Counted("page.prune.reports", reports))
	}
	if runs > 0 {
		lost = append(lost, v.Counted("page.runs.count", runs))
	}
	what := strings.Join(lost, v.T("page.list.and"))
	return v.question("page.prune.ask", fmt.Sprint(reports, runs), "What", what, "Days", days).unlessConfirmed(c), nil
}

// edit makes every change of the page. Its forms show the settings in force, which the file may be ahead of.
func (s *Server) edit(c echo.Context, doneMessage string, derive func(settings.Settings) (map[string]string, error)) (answer, error) {
	before := s.engine.Snapshot().Settings
	err := s.engine.Edit(derive)
	v := s.view(c) // the language may be another now
	switch {
	case errors.Is(err, settings.ErrNotSaved):
		return answer{Message: v.T("problem.unsaved"), Detail: v.Explain(err)}, nil
	case err != nil:
		return answer{}, errNotChanged.because(err)
	}
	if unconverted := v.Settings.Unconverted(before); unconverted != nil {
		return answer{Message: v.T(doneMessage), Detail: v.warning(unconverted)}, nil
	}
	return answer{Message: v.T(doneMessage)}, nil
}

func (s *Server) switchRule(c echo.Context, _ view) (answer, error) {
	rule := loop.Rule(lastValue(c, "rule"))
	if !slices.Contains(loop.Rules(), rule) {
		return answer{}, errBadRequest
	}
	return s.edit(c, "page.settings.saved", func(current settings.Settings) (map[string]string, error) {
		current.Detectors = switched(current.Detectors, rule, switchedOn(c))
		return map[string]string{"detectors": typed(current, "detectors")}, nil
	})
}

// switched returns a copy of the list with or without the item.
func switched[T comparable](list []T, item T, on bool) []T {
	list = slices.DeleteFunc(slices.Clone(list), func(other T) bool { return other == item })
	if on {
		list = append(list, item)
	}
	return list
}

func (s *Server) setAutostart(c echo.Context, v view) (answer, error) {
	return answer{Message: v.T("page.settings.saved")}, s.services.SetAutostart(switchedOn(c))
}
