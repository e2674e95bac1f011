package bridge

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyAnAgentsOwnLaterMemoReplacesOneThatIsUnsent(t *testing.T) {
	o := newOutbox()
	for _, memo := range []outbound{{Agent: "a", Memo: "a1"}, {Agent: "b", Memo: "b1"}, {Agent: "a", Memo: "a2"}} {
		memo.Type = "keep"
		o.add(memo)
	}
	assert.Equal(t, []outbound{{Type: "keep", Agent: "a", Memo: "a2"}, {Type: "keep", Agent: "b", Memo: "b1"}}, o.take())
}
