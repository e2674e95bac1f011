package awake

import (
	"context"
	"errors"
	"runtime"

	"golang.org/x/sys/windows"
)

const (
	esContinuous     = 0x80000000
	esSystemRequired = 0x00000001
)

var setThreadExecutionState = windows.NewLazySystemDLL("kernel32.dll").NewProc("SetThreadExecutionState")

// hold keeps the goroutine on its thread, to which the request belongs.
func hold(context.Context) (release func(), err error) {
	runtime.LockOSThread()
	if before, _, _ := setThreadExecutionState.Call(esContinuous | esSystemRequired); before == 0 {
		runtime.UnlockOSThread()
		return nil, errors.New("SetThreadExecutionState failed")
	}
	return func() {
		_, _, _ = setThreadExecutionState.Call(esContinuous)
		runtime.UnlockOSThread()
	}, nil
}
