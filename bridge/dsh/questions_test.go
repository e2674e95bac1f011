package dsh

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAPlanIsTheQuestionAndAMalformedCallHasNone(t *testing.T) {
	assert.Equal(t, "# Move\n1. Copy", QuestionText(`{"plan":"# Move\n1. Copy\n"}`))
	assert.Empty(t, QuestionText(`{"questions":"all"}`))
}

func TestAnApprovalIsForItsCommandOrFile(t *testing.T) {
	for arguments, want := range map[string]string{
		`{"command":"rm -r build","description":"Clean"}`: "rm -r build",
		`{"file_path":"/etc/hosts","content":"long"}`:     "/etc/hosts",
		`{"command":"create","path":"a.go"}`:              "create a.go",
		`{"table":"users"}`:                               `{"table":"users"}`,
	} {
		assert.Equal(t, want, Target(arguments))
	}
}
