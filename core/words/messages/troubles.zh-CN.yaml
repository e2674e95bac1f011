action.redirected: 已纠偏
action.continued: 已续写
state.looping: 循环中
state.redirecting: 纠偏中
state.recovering: 恢复中

ending.changed-course: 已改变做法
ending.resumed: 已继续
ending.allowed: 已放行
ending.recovered: 已恢复
ending.stuck: 结束时未解决
ending.changed-course.about: 智能体转去做别的事了
ending.resumed.about: 你让智能体继续了
ending.allowed.about: 你已在本会话中放行这种情况
ending.recovered.about: 无需你介入，工作已继续
ending.recovered.skipped: 你跳过等待后，工作已继续
ending.recovered.answered: 之后的请求得到了回答，工作已继续
ending.resumed.helped: 你介入之后，工作已继续
ending.stuck.about: 结束时没有迹象表明智能体已解决这个问题

recovery.redirects: 纠偏 {{.N}} 次
recovery.folded: 从发给模型的内容中移除 {{.N}} 次重复调用
recovery.dropped: 丢弃 {{.N}} 条回复
recovery.continuations: 请模型继续 {{.N}} 次
recovery.paced: 推迟了目标的 {{.N}} 个轮次
recovery.reconnects: 关闭 {{.N}} 个无响应的连接
recovery.tries: 在常规重试之后又试了 {{.N}} 次
recovery.spare: 改由备用模型 {{.Spare}} 回答
recovery.billed: 未计入
recovery.billed.about: 被 Unstuck 丢弃或关闭的回复同样会计费，只是没有报告用量
outage.lasted: 持续时间
outage.at-least: 至少 {{.Span}}
outage.so-far: 目前已 {{.Span}}

deed.redirected: 对智能体纠偏
deed.compacted: 请 DSH 压缩上下文
deed.dropped: 丢弃了一条回复
deed.continued: 请模型继续
deed.paused: 智能体被暂停
deed.resumed: 你让智能体继续了
deed.skipped-wait: 你跳过了等待
deed.cancelled: 你取消了它的工作
deed.spare: 改用备用模型
deed.spare-failed: 备用模型未能回答
deed.back-from-spare: 换回原来的模型
deeds.omitted: 期间另有 {{.N}} 次处理
