package bridge

import (
	"iter"

	"unstuck/core/report"
)

// Runs yields every run, newest first.
func (c Client) Runs() iter.Seq2[report.Run, error] { return items[report.Run](c, "runs", nil) }

func (s *Server) listRuns(item func(any) error) error {
	s.awaitStore()
	for r, err := range s.Engine.Reports().AllRuns(report.RunFilter{}) {
		if err == nil {
			err = item(r)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
