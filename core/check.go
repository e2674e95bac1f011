package core

import (
	"maps"

	"unstuck/core/phrase"
)

// Check is one finding of the doctor. Views word it from the message catalogs: "doctor.<ID>" says what was
// found and, unless Level is CheckOK, "doctor.<ID>.fix" says what to do. Both are filled from ValuesIn.
type Check struct {
	ID     string            `json:"id"`
	Level  CheckLevel        `json:"level"`
	Values map[string]string `json:"values,omitempty"`
	Cause  *phrase.Phrase    `json:"-"` // the value named Detail again, for other languages
	Local  *Check            `json:"-"` // the same with this machine's real folders, which a bug report must not have
}

// ForOwner returns the check as the person at this machine may see it.
func (c Check) ForOwner() Check {
	if c.Local != nil {
		return *c.Local
	}
	return c
}

// ValuesIn returns the Values, with the cause worded from a catalog.
func (c Check) ValuesIn(catalog phrase.Catalog) map[string]string {
	values := maps.Clone(c.Values)
	if c.Cause != nil {
		values["Detail"] = c.Cause.In(catalog)
	}
	return values
}

// CheckLevel says how much a finding matters.
type CheckLevel string

// The levels of a check.
const (
	CheckOK      CheckLevel = "ok"
	CheckWarning CheckLevel = "warning"
	CheckFailed  CheckLevel = "failed"
)
