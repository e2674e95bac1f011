package fleet_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyTheLatestOpenGoalsAreKept(t *testing.T) {
	s := newStage(t, args{})
	for n := range 60 {
		s.play(fmt.Sprintf("round by-person agent=a%d\nend how=broken agent=a%[1]d\ndispose agent=a%[1]d", n))
	}
	for n := range 60 {
		assert.Equal(t, n >= 10, s.latestRun(fmt.Sprint("a", n)).Memo != "", n)
	}
}
