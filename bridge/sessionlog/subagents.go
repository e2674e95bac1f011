package sessionlog

import "path/filepath"

// SubagentLog returns the log of a subagent of the session whose log is at path, if there is one.
func SubagentLog(path, id string) (string, bool) {
	logs, _ := logsIn(filepath.Join(filepath.Dir(filepath.Dir(path)), folderName(id)))
	if len(logs) == 0 { // it works in another folder
		logs, _ = logsOf(HomeOf(path), id)
	}
	if len(logs) == 0 {
		return "", false
	}
	return logs[len(logs)-1], true
}

type catalogData struct {
	ChildID string `json:"childId"`
}

func (p *parser) catalog(e Event, data *catalogData) error {
	e.Subagent = data.ChildID
	p.emit(SubagentStart, e)
	return nil
}
