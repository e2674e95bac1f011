package settings

import (
	"regexp"
	"sync"

	"unstuck/core/words"
)

// Numbers that people mean in more than one way. Reading one either way could be a thousand times off.
var (
	dotForThousands = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\d\.000(?:\D|$)|\d\.\d\d0\s*(?:ms|毫秒)|^\d+(?:\.\d{3})+\s*(?:tokens?)?$`)
	})
	spaceInNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\d.]\s+[\d.]`) })
)

func doubtAmount(text string) error {
	if dotForThousands().MatchString(fold(text)) {
		return words.Error("error.settings.unclear.dot")
	}
	return nil
}

func doubtWait(text string) error {
	if spaceInNumber().MatchString(fold(text)) {
		return words.Error("error.settings.unclear.unit")
	}
	return doubtAmount(text)
}

// doubting makes a codec refuse any text against which doubt gives a reason.
func (c codec) doubting(doubt func(string) error) codec {
	parse := c.parse
	c.doubt, c.parse = doubt, func(s *Settings, text string) bool { return doubt(text) == nil && parse(s, text) }
	return c
}
