package core

import (
	"unicode/utf8"

	"unstuck/core/words"
)

// MaxInstruction is the longest instruction that Resume and Allow take, in characters.
const MaxInstruction = 100_000

// CheckInstruction refuses an instruction that could not be sent whole.
func CheckInstruction(text string) error {
	if length := utf8.RuneCountInString(text); length > MaxInstruction {
		return words.Error("error.agent.long-instruction", "Length", length, "Limit", MaxInstruction)
	}
	return nil
}
