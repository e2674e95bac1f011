package settings

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"

	"unstuck/core/phrase"
)

// InvalidError is a value that its setting does not allow, or a key that names no setting.
type InvalidError struct {
	Key     string // as Keys spells it, or as it was typed when it names no setting
	Value   string // without what may be the secret of a push URL
	Allowed string // in English; for an unknown key, the nearest key or else all of them
	Line    int    // in the settings file; 0 when the value came from elsewhere
}

func (e *InvalidError) Error() string { return e.Phrase().Error() }

// Phrase returns the error in a form that can be translated.
func (e *InvalidError) Phrase() phrase.Phrase {
	if e.Line > 0 {
		return phrase.Of(onLine(e.Line, e.mistake()))
	}
	return phrase.Of(e.mistake())
}

// AllowedPhrase returns Allowed in a form that can be translated.
func (e *InvalidError) AllowedPhrase() phrase.Phrase {
	if f, known := lookUp(e.Key); known {
		return phrase.Of(f.allowed)
	}
	return phrase.Of(errors.New(e.Allowed))
}

// Doubt says why the value could be meant in two ways, if that is what is wrong with it.
func (e *InvalidError) Doubt() error {
	if f, _ := lookUp(e.Key); f.doubt != nil {
		return f.doubt(strings.TrimSpace(e.Value))
	}
	return nil
}

func (e *InvalidError) mistake() error {
	_, known := lookUp(e.Key)
	_, near := lookUp(e.Allowed)
	switch {
	case e.Key == pushKey:
		return phrase.Errorf("%s cannot be what was given; allowed: %w", e.Key, e.AllowedPhrase())
	case e.Doubt() != nil:
		return phrase.Errorf("%s cannot be %s: %w", e.Key, quote(e.Value), e.Doubt())
	case known:
		return phrase.Errorf("%s cannot be %s; allowed: %w", e.Key, quote(e.Value), e.AllowedPhrase())
	case near:
		return phrase.Errorf("unknown setting %s; did you mean %s?", quote(e.Key), e.Allowed)
	}
	return phrase.Errorf("unknown setting %s; allowed: %s", quote(e.Key), e.Allowed)
}

func onLine(line int, mistake error) error { return phrase.Errorf("line %d: %w", line, mistake) }

func (f field) refuse(value string) *InvalidError {
	if f.key == pushKey {
		value = "" // a mistyped URL may have its secret anywhere
	}
	return &InvalidError{Key: f.key, Value: withoutSecret(value), Allowed: f.allowed.Error()}
}

// quote keeps a message to one short line, whatever was typed.
func quote(text string) string {
	text = withoutSecret(text)
	if runes := []rune(text); len(runes) > 60 {
		text = string(runes[:60]) + "…"
	}
	return fmt.Sprintf("%q", text)
}

func unknownKey(key, value string) *InvalidError {
	return &InvalidError{Key: withoutSecret(key), Value: withoutSecret(value), Allowed: cmp.Or(nearestKey(key), strings.Join(Keys(), ", "))}
}

// nearestKey returns the key that was probably meant, or "". It ignores sections, which are easily left out.
func nearestKey(key string) (nearest string) {
	if first, ok := firstInSection(key); ok {
		return first
	}
	if len(key) > maxNameLength {
		return ""
	}
	typed := strings.ToLower(lastPart(key))
	least := min(len(typed)/3+2, 6)
	for _, candidate := range Keys() {
		if d := levenshtein.ComputeDistance(typed, strings.ToLower(lastPart(candidate))); d < least {
			nearest, least = candidate, d
		}
	}
	return nearest
}
