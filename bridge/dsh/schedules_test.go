package dsh_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"unstuck/bridge/dsh"
)

func TestTheTasksOfAFiring(t *testing.T) {
	single := "[SCHEDULE REMINDER]\nschedule_id_json: \"schedule-a\"\noccurrence_at: 2030-01-01T00:00:00Z\nreminder_prompt_json: \"Say: \\\"hi\\\"\\n\""
	assert.Equal(t, []dsh.Task{{ID: "schedule-a", Prompt: "Say: \"hi\"\n"}}, dsh.FiredTasks(single))

	batch := "[SCHEDULE REMINDER BATCH]\n" + `reminders_json: [{"schedule_id":"a","reminder_prompt":"One"},{"schedule_id":"b","reminder_prompt":"Two"}]`
	assert.Equal(t, []dsh.Task{{ID: "a", Prompt: "One"}, {ID: "b", Prompt: "Two"}}, dsh.FiredTasks(batch))
	assert.Empty(t, dsh.FiredTasks("Some other message"))
}

func TestTheTasksInAResult(t *testing.T) {
	want := []dsh.Task{{ID: "schedule-a", Title: "Backups"}}
	assert.Equal(t, want, dsh.ListedTasks(`{"id":"schedule-a","title":"Backups"}`))
	assert.Equal(t, want, dsh.ListedTasks(`[{"id":"schedule-a","title":"Backups"},{"id":"issue-1","title":"Other"},{"id":"schedule-b"}]`))
	assert.Empty(t, dsh.ListedTasks(`the file mentions "schedule-a"`))
}
