package headless

import (
	"os/exec"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// lookEvery is long, because a look runs lsof.
const lookEvery = 2 * time.Second

// A process may be gone at any moment, so errors only shorten these lists.

func childrenOf(pid int) (children []int) {
	all, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	for _, process := range all {
		if int(process.Eproc.Ppid) == pid {
			children = append(children, int(process.Proc.P_pid))
		}
	}
	return children
}

func openFiles(pid int) (paths []string) {
	fields, _ := exec.Command("/usr/sbin/lsof", "-nP", "-Fn", "-p", strconv.Itoa(pid)).Output()
	for field := range strings.SplitSeq(string(fields), "\n") {
		if path, isName := strings.CutPrefix(field, "n"); isName {
			paths = append(paths, path)
		}
	}
	return paths
}
