package settings

import (
	"errors"
	"regexp"
	"sync"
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
		return errors.New("a dot may mark thousands or a fraction, so write the number without it")
	}
	return nil
}

func doubtWait(text string) error {
	if spaceInNumber().MatchString(fold(text)) {
		return errors.New("each number needs its own unit, as in 1m 30s")
	}
	return doubtAmount(text)
}

// doubting makes a codec refuse any text against which doubt gives a reason.
func (c codec) doubting(doubt func(string) error) codec {
	parse := c.parse
	c.doubt, c.parse = doubt, func(s *Settings, text string) bool { return doubt(text) == nil && parse(s, text) }
	return c
}
