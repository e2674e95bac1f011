package health

// PushResult is what became of a message to one of the push URLs. Nothing in it gives the URL away.
type PushResult struct {
	Number  int    // the URL's place in the setting, from 1
	Service string // as settings.PushService names it
	Err     error  // nil when the service accepted the message
}
