mode.observe: 观察
mode.pause: 暂停
mode.recover: 自动恢复
action.observed: 已记录
action.paused: 已暂停
tool.unnamed: （未命名工具）

outcome.retrying: 重试中
outcome.recovered: 已恢复
outcome.gave-up: 已放弃
outcome.wait-too-long: 要求等待过久
outcome.stopped: 已手动停止
outcome.answered-elsewhere: 已由其他模型回答
outcome.handed-over: 已交给 DSH
outcome.interrupted: 已中断

problem.settings: 设置文件有问题，目前沿用上一次有效的设置。
problem.settings-lost: 设置文件丢失，目前沿用上一次有效的设置，也不会删除历史记录。
problem.unsaved: 有设置更改未能保存，只在 Unstuck 退出前有效。
problem.value: 有一项设置达不到预期效果。
problem.agents: 智能体太多，有些未受守护。
problem.spare: 备用模型无法使用。
problem.price: 每日上限无法计入没有价格的模型。
problem.frozen: 有一个正在工作的 DSH 已卡死。如果一直如此，请结束它后重新启动。
problem.recover: 对部分智能体，自动恢复只能按暂停模式处理。
problem.storage: 报告数据库有问题，守护仍在继续。
problem.socket: 套接字不在常用位置，DSH 仍然可以连接。
problem.port: 所选端口不可用，页面已改用其他端口。
problem.plugin: 某个 DSH 连接发来的内容被拒绝。
problem.version: 某个 DSH 的插件版本不配套，未受守护。
problem.version.restart: 某个 DSH 的插件版本不配套，未受守护。如果此提示没有消失，请重启它。
problem.version.bundle: 某个 DSH 的 bundle 版本不配套，未受守护。请更换 bundle。
problem.version.install: 某个 DSH 的插件版本不配套，未受守护。请为它运行“unstuck install”。
problem.tray: 当前桌面无法显示托盘图标。运行“unstuck open”即可打开页面。
problem.dismiss: 知道了
problem.dismissed: 已关闭提示，损坏的文件仍保留在原处。
