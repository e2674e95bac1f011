rule.streak: 连续相同失败
rule.streak.about: 同一个调用连续多次以完全相同的方式失败。

rule.same-error: 相同错误
rule.same-error.about: 即使参数不同或中间夹着其他调用，同一个工具仍反复报同样的错误。

rule.failing-command: 命令反复失败
rule.failing-command.about: 命令再次以相同方式失败，而期间没有做任何改动。

rule.no-progress: 没有进展
rule.no-progress.about: 某个调用或一组调用只返回已经见过的内容。先提醒，持续下去才暂停。

rule.repeating-text: 文本重复
rule.repeating-text.about: 一次回复中的正文或思考不断重复。暂停模式会中断这次回复。

rule.tool-markup: 工具调用写成了文本
rule.tool-markup.about: 模型把工具调用写成了文本，实际什么都没有执行。先提醒，再有 100 次这样的回复才暂停。

rule.idle-rounds: 连续空转
rule.idle-rounds.about: 目标一轮接一轮地运行，或智能体与子智能体不断互相唤醒，却没有改动、没有新内容，也没有真正等待。

rule.runaway-arguments: 参数失控
rule.runaway-arguments.about: 调用的参数里不停重复同样的文字。暂停模式会在调用执行前中断回复。

rule.empty-calls: 空调用
rule.empty-calls.about: 接连发出不起任何作用的调用，例如单纯的 echo，或原样重写待办清单。先提醒，持续下去才暂停。

rule.fruitless-search: 搜索无果
rule.fruitless-search.about: 一次又一次搜索都一无所获。换了说法却得到同样长篇回答的搜索先提醒，再持续 100 次回复才暂停。

rule.old-failures: 重复旧错误
rule.old-failures.about: 调用虽然不同，但每次失败都是之前见过的。

rule.near-copies: 雷同调用
rule.near-copies.about: 每次调用只改了数字、注释或空白，结果始终一样。先提醒，持续下去才暂停。

rule.futile-edits: 修改无效
rule.futile-edits.about: 反复修改同一批文件，失败却毫无变化。先提醒，持续下去才暂停。

rule.failing-wait: 等待无果
rule.failing-wait.about: 一次又一次等待，却没有新结果，或仍以相同方式失败。先提醒，超过“最长等待”才暂停。

rule.stopped-subagents: 子智能体接连被停止
rule.stopped-subagents.about: 智能体让已停止的子智能体重来，或接连启动新的子智能体，而每一个都没做完任务就停止了。
