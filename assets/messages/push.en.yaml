# Push messages. Chat services read markup, so these hold none of * _ ` < > [ ] @ # and no address.
push.test: "Unstuck: this is a test. What needs you will arrive here."
push.one: "Unstuck: {{.Line}}"
push.several: "Unstuck:\n{{.Lines}}"
push.more: and {{.Count}} more
push.agent: An agent in “{{.Folder}}”
push.agent.unplaced: An agent

problem.push: Push messages are not getting through.
doctor.problem.push: "Push messages are not getting through: {{.Detail}}"
doctor.problem.push.fix: Check that URL in the push.urls setting, then run "unstuck push test".
