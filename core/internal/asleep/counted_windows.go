package asleep

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	queryUnbiasedInterruptTime = windows.NewLazySystemDLL("kernel32.dll").NewProc("QueryUnbiasedInterruptTime")

	counted = startMeter().read
)

func startMeter() *meter {
	awakeBefore, start := awakeSinceBoot(), time.Now()
	return &meter{
		elapsed: func() time.Duration { return time.Since(start) },
		awake:   func() time.Duration { return awakeSinceBoot() - awakeBefore },
	}
}

func awakeSinceBoot() time.Duration {
	var ticks uint64
	_, _, _ = queryUnbiasedInterruptTime.Call(uintptr(unsafe.Pointer(&ticks))) // fails only for a nil pointer
	return time.Duration(ticks) * 100 * time.Nanosecond
}
