package settings

import (
	"errors"
	"io/fs"
	"os"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
)

// folderPatience is how long a folder may take to answer. One on a lost network can take minutes, or for ever.
const folderPatience = time.Second

var errNoAnswer = errors.New("the folder does not answer")

var projectDisk = &promptDisk{stat: os.Stat, clock: clockwork.NewRealClock()}

// promptDisk looks at folders, and does not wait for one that hangs. All who ask meanwhile share the one look and
// its deadline, so such a folder costs one thread, and one wait.
type promptDisk struct {
	stat  func(string) (fs.FileInfo, error)
	clock clockwork.Clock
	looks sync.Map // by path, those under way
}

type look struct {
	deadline time.Time
	done     chan struct{}
	info     fs.FileInfo
	err      error
}

func (d *promptDisk) look(path string) (fs.FileInfo, error) {
	shared, underWay := d.looks.LoadOrStore(path, &look{deadline: d.clock.Now().Add(folderPatience), done: make(chan struct{})})
	l := shared.(*look)
	if !underWay {
		go func() {
			l.info, l.err = d.stat(path)
			d.looks.Delete(path)
			close(l.done)
		}()
	}
	timer := d.clock.NewTimer(d.clock.Until(l.deadline))
	defer timer.Stop()
	select {
	case <-l.done:
		return l.info, l.err
	case <-timer.Chan():
		return nil, errNoAnswer
	}
}
