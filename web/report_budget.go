package web

type budgetStory struct{ plainStory }

func (budgetStory) emblem() (icon, tone string) { return "budget", "warn" }

func (s budgetStory) hold() hold {
	return hold{s.r.Budget.PausedAt, s.r.Budget.ResumedAt}
}

func (s budgetStory) advice() string {
	id := "advice.budget"
	if s.r.Ceiling() != nil {
		id = "advice.ceiling"
	}
	if s.stateID() != "action.paused" {
		id += ".not-held"
	}
	return s.T(id)
}

func (s budgetStory) timeline() []moment {
	return s.heldTimeline(s.T("page.timeline.budget"), s.hold())
}

func (s budgetStory) facts() []fact {
	return []fact{{s.T("page.filter.did"), s.actionName(s.r.Budget.Action)}}
}
