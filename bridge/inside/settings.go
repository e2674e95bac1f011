package inside

import (
	"slices"
	"strconv"

	"unstuck/core/settings"
)

// offeredLimits are what most people want. The full settings take any.
var offeredLimits = []int{2, 3, 4, 5, 8}

// Settings is Unstuck's section on DSH's Plugins page and in DSH's settings.
type Settings struct {
	Status  string   `json:"status"`
	Choices []Choice `json:"choices"`
	Full    *Button  `json:"full,omitzero"` // opens the full settings
}

// Choice is a setting with a few values.
type Choice struct {
	Label   string   `json:"label"`
	About   string   `json:"about"`
	Options []Button `json:"options"`
	Chosen  string   `json:"chosen"` // an option's ID
}

func (v view) settings() Settings {
	s := Settings{Status: v.T("inside.connected", "Version", v.Version), Choices: []Choice{v.modeChoice(), v.limitChoice()}}
	if open := v.page.OpenSettings; open != nil {
		s.Full = &Button{ID: "open", Label: v.T("inside.settings.open"), About: v.T("inside.settings.open.about"), do: func() error {
			open()
			return nil
		}}
	}
	return s
}

func (s Settings) buttons() (buttons []Button) {
	for _, choice := range s.Choices {
		buttons = append(buttons, choice.Options...)
	}
	if s.Full != nil {
		buttons = append(buttons, *s.Full)
	}
	return buttons
}

func (v view) modeChoice() Choice {
	choice := Choice{Label: v.T("page.setting.mode"), About: v.T("page.mode." + string(v.Mode))}
	if own := len(v.Settings.Projects); own > 0 {
		choice.About = v.T("inside.settings.own-modes", "About", choice.About, "Count", own)
	}
	for _, mode := range settings.Modes() {
		v.addOption(&choice, "mode", string(mode), v.modeName(mode))
	}
	return choice
}

func (v view) limitChoice() Choice {
	choice := Choice{Label: v.T("page.setting.failureLimit"), About: v.T("page.setting.failureLimit.about")}
	limits := append(slices.Clone(offeredLimits), v.Settings.FailureLimit)
	slices.Sort(limits)
	for _, limit := range slices.Compact(limits) {
		v.addOption(&choice, "failureLimit", strconv.Itoa(limit), strconv.Itoa(limit))
	}
	return choice
}

func (v view) addOption(choice *Choice, key, value, label string) {
	option := Button{ID: key + "=" + value, Label: label, do: func() error { return v.page.Engine.Set(map[string]string{key: value}) }}
	choice.Options = append(choice.Options, option)
	if current, _ := v.Settings.Get(key); current == value {
		choice.Chosen = option.ID
	}
}

func (v view) modeName(mode settings.Mode) string { return v.T("mode." + string(mode)) }
