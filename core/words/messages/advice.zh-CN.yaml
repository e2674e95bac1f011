advice.next-time: 现在无需处理。供下次参考：

advice.loop.streak: 先看看错误信息，再把智能体缺的东西告诉它，比如正确的路径、权限或准确的原文。
advice.loop.same-error: 原因多半不在参数上。请解决错误所指的问题，或让智能体换一个工具。
advice.loop.failing-command: 自己运行一下这条命令，看它为什么失败，再告诉智能体应该先改什么。
advice.loop.no-progress: 告诉智能体如何利用已有的信息。如果它在等待什么，让它每次查看前先等一会儿。
advice.loop.idle-rounds: 看看工作是否已经完成，或者是否需要你提供什么，然后结束它，或指出具体的下一步。
advice.loop.repeating-text: 这常常是上下文过长引起的。请运行 /compact 或新建会话；如果再次出现，换一个模型试试。
advice.loop.runaway-arguments: 让智能体分几次写入内容，或改用脚本来生成。
advice.loop.tool-markup: 请确认模型及所用的中转服务支持工具调用。如果反复出现，请更换模型或中转服务。
advice.loop.empty-calls: 智能体可能已经做完，也可能不知道该做什么。让它汇报结果，或指出具体的下一步。
advice.loop.fruitless-search: 告诉智能体要找的东西在哪里、叫什么，或者它并不存在。
advice.loop.old-failures: 智能体已经没有新办法了。请看看这些错误，给它一条新线索或一个更小的任务。
advice.loop.near-copies: 细微的改动不会改变结果。请告诉智能体真正需要改的是什么。
advice.loop.futile-edits: 原因多半不在它修改的地方。请确认命令运行的确实是改过的代码，并让它先查明原因。
advice.loop.failing-wait: 请确认智能体等待的事情确实在进行，比如服务是否真的在启动。
advice.loop.stopped-subagents: 所属任务的页面列出了各个子智能体的报告。请解决卡住它们的问题，或让智能体换一种做法。

advice.failure.key: 请在 DSH 中检查这个服务商的 API 密钥或登录状态，等待一般无济于事。
advice.failure.forbidden: 服务商拒绝了访问。请确认你的密钥可以使用这个模型，且所在网络和地区不受限制。
advice.failure.balance: 请充值、等待配额重置，或换一个服务商。
advice.failure.banned: 请向服务商了解账号情况，或在 DSH 中换一个服务商，等待一般无济于事。
advice.failure.model: 请在 DSH 中核对模型名称，确认你的密钥可以使用它，或换一个模型。
advice.failure.refused: 同样的对话多半还会被拒绝。请在新会话中换一种说法，或换一个服务商。
advice.failure.history: 同样的历史记录很可能再次失败。请在新会话中继续，或换一个模型。
advice.failure.error-text: 中转服务或网关把自己的报错当作模型的回答发了回来。请查看这条报错；如果经常出现，换一个中转服务试试。
advice.failure.no-summary: 模型没有给出完整的上下文摘要。如果经常出现，请降低它的推理强度，或换一个模型试试。
advice.failure.rate-limit: 如果经常出现，请减少同时运行的智能体，或向服务商申请更高的速率限额。
advice.failure.server: 这是服务商的故障。如果经常出现，请在设置中延长等待，或改用会一直等到故障结束的自动恢复模式。
advice.failure.server.in-recover: 这是服务商的故障。如果经常出现，请换一个服务商或中转服务。
advice.failure.timeout: 服务商响应太慢。如果经常出现，请检查网络和代理，或用 /compact 缩短上下文。
advice.failure.transport: 连接失败。请检查网络、代理，以及 DSH 中填写的服务商地址。
advice.failure.invalid: 服务商认为请求本身有问题。请查看它的错误信息，并在 DSH 中检查模型名称和参数。
advice.failure.too-long: 请求超出了这个模型的容量。请运行 /compact 或新建会话。
advice.failure.empty: 服务商返回了空内容。如果经常出现，请换一个模型或中转服务。
advice.failure.silent: 服务商不再发送内容。如果是较慢的本地模型还在读取上下文，请调大 recover.silence。
advice.failure.invalid.after-spare: 备用模型参与之后，服务商不再接受这段对话。如果你的模型会思考，请选择同样会思考的备用模型。新会话不受影响。
advice.failure.spare: 这是备用模型。请在设置中核对它的名称，在 DSH 中检查其服务商的密钥和余额，或换一个备用模型。
advice.failure.other: 请查看服务商的原始错误。如果重试从不奏效，可在设置中把它的代码加入不重试的列表。

advice.budget: 请到 DSH 中看看智能体在做什么。如果工作正常，就让它继续，并为这种规模的任务调高预算。
advice.ceiling: 请在“任务”中查看钱花在了哪里。如果工作正常，就让需要的任务继续，或先调高每日上限。
advice.budget.not-held: 请在 DSH 中看看智能体做了什么。如果工作正常，可以为这种规模的任务调高预算。
advice.ceiling.not-held: 请在“任务”中查看钱花在了哪里。如果工作正常，可以调高每日上限。
advice.cutoff.output-limit: 如果经常出现，请在 DSH 中调高模型的输出上限，或让它分几次完成。llama.cpp 等本地服务在上下文已满时也会这样中断回答。
advice.cutoff.no-answer: 如果经常出现，请降低模型的思考强度，或换一个模型。
advice.cutoff.stray-tags: 如果经常出现，请确认模型及所用的中转服务支持工具调用，或更换其中之一。
advice.cutoff.mid-sentence: 如果经常出现，请换一个模型或中转服务试试，有些会提前结束回答而不报错。
advice.cutoff.announced: 如果经常出现，请要求智能体一直做到任务完成，或用 /goal 给它设定目标。
