package settings

import (
	"io/fs"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
)

func TestAFolderThatHangsCostsOneWait(t *testing.T) {
	lost, near := t.TempDir(), t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		back := make(chan struct{})
		defer func(usual *promptDisk) { projectDisk = usual }(projectDisk)
		projectDisk = &promptDisk{clock: clockwork.NewRealClock(), stat: func(path string) (fs.FileInfo, error) {
			if path == lost {
				<-back
			}
			return os.Stat(path)
		}}
		s := Default()
		s.Projects = []Project{{lost, Pause}, {near, Recover}}

		began := time.Now()
		assert.Equal(t, []Mode{Recover, Pause}, []Mode{s.ModeFor(near), s.ModeFor(lost)})
		assert.ErrorContains(t, s.Projects[0].Warning(), "cannot be reached")
		assert.Equal(t, folderPatience, time.Since(began))

		close(back)
		synctest.Wait()
		assert.NoError(t, s.Projects[0].Warning())
	})
}
