package health

import (
	"unstuck/core/words"
)

// Check is one finding of the doctor.
type Check struct {
	ID     string            `json:"id"`
	Level  CheckLevel        `json:"level"`
	Values map[string]string `json:"values,omitempty"`
	Cause  *words.Message    `json:"-"` // the value named Detail again, for other languages
	Local  *Check            `json:"-"` // the same with this machine's real folders, which a bug report must not have
}

// ForOwner returns the check as the person at this machine may see it.
func (c Check) ForOwner() Check {
	if c.Local != nil {
		return *c.Local
	}
	return c
}

// Finding says what was found.
func (c Check) Finding(lang words.Language) string { return c.say(lang, "doctor."+c.ID) }

// Fix says what to do. A check that is OK has none.
func (c Check) Fix(lang words.Language) string { return c.say(lang, "doctor."+c.ID+".fix") }

func (c Check) say(lang words.Language, id string) string {
	var values []any
	if c.Cause != nil {
		values = append(values, "Detail", c.Cause) // the first of a name counts
	}
	for name, value := range c.Values {
		values = append(values, name, value)
	}
	return lang.T(id, values...)
}

// CheckLevel says how much a finding matters.
type CheckLevel string

// The levels of a check.
const (
	CheckOK      CheckLevel = "ok"
	CheckWarning CheckLevel = "warning"
	CheckFailed  CheckLevel = "failed"
)
