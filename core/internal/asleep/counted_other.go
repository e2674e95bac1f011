//go:build !windows

package asleep

import "time"

func counted() time.Duration { return 0 }
