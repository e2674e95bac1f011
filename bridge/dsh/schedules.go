package dsh

import "strings"

// Task is a scheduled task, as far as one message or result tells of it.
type Task struct{ ID, Title, Prompt string }

// FiredTasks reads the message of a schedule's firing. Repeating tasks that are due together share one. It has no titles.
func FiredTasks(message string) (tasks []Task) {
	var single Task
	var batch []struct {
		ID     string `json:"schedule_id"`
		Prompt string `json:"reminder_prompt"`
	}
	fields := map[string]any{"schedule_id_json": &single.ID, "reminder_prompt_json": &single.Prompt, "reminders_json": &batch}
	for line := range strings.Lines(message) {
		if name, value, _ := strings.Cut(line, ": "); fields[name] != nil {
			_ = Unmarshal([]byte(value), fields[name]) // what cannot be read names nothing
		}
	}
	if single != (Task{}) {
		tasks = append(tasks, single)
	}
	for _, task := range batch {
		tasks = append(tasks, Task{ID: task.ID, Prompt: task.Prompt})
	}
	return tasks
}

// TaskIDPrefix begins the id of every scheduled task.
const TaskIDPrefix = "schedule-"

// ListedTasks reads the result of a tool that creates, changes or lists scheduled tasks. Any other has none.
func ListedTasks(output string) (tasks []Task) {
	if strings.HasPrefix(output, "{") {
		output = "[" + output + "]"
	}
	var records []struct {
		ID    string `json:"id"`
		Title string `json:"title"`
	}
	if Unmarshal([]byte(output), &records) != nil {
		return nil
	}
	for _, record := range records {
		if strings.HasPrefix(record.ID, TaskIDPrefix) && record.Title != "" {
			tasks = append(tasks, Task{ID: record.ID, Title: record.Title})
		}
	}
	return tasks
}
