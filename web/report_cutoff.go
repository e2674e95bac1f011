package web

type cutoffStory struct{ plainStory }

func (cutoffStory) emblem() (icon, tone string) { return "cutoff", "accent" }
func (cutoffStory) hasEvidence() bool           { return true }

func (s cutoffStory) advice() string { return s.known("advice.cutoff." + string(s.r.Cutoff.Cause)) }
