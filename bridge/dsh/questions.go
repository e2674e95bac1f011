package dsh

import (
	"cmp"
	"strings"
)

// QuestionText returns what a call of ask_user_question or exit_plan_mode asks: each question with its options, or the plan.
func QuestionText(arguments string) string {
	var call struct {
		Plan      string `json:"plan"`
		Questions []struct {
			Question string `json:"question"`
			Options  []struct {
				Label string `json:"label"`
			} `json:"options"`
		} `json:"questions"`
	}
	_ = Unmarshal([]byte(arguments), &call) // DSH refuses a call that is malformed
	lines := []string{call.Plan}
	for _, q := range call.Questions {
		lines = append(lines, q.Question)
		for _, option := range q.Options {
			lines = append(lines, "• "+option.Label)
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// ApprovalText returns the tool that needs an approval, and DSH's reason if it gives one.
func ApprovalText(tool, reason string) string {
	if tool == "" || reason == "" {
		return tool + reason
	}
	return tool + ": " + reason
}

// Target returns the command, file or address of a call, or else all its arguments.
func Target(arguments string) string {
	var call struct {
		Command  string `json:"command"`
		FilePath string `json:"file_path"`
		Path     string `json:"path"`
		URL      string `json:"url"`
	}
	_ = Unmarshal([]byte(arguments), &call) // another tool may mean something else by these names
	return cmp.Or(strings.TrimSpace(call.Command+" "+cmp.Or(call.FilePath, call.Path, call.URL)), arguments)
}
