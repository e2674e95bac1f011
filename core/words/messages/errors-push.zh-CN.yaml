error.push.url: 第 {{.Number}} 个推送地址（{{.Service}}）：{{.Cause}}
error.push.unknown-service: 无法识别这个服务
error.push.incomplete: 地址缺少该服务需要的部分，或含有它不接受的部分
error.push.sign-in: 登录该服务失败
error.push.redirected: 服务要求重定向，请改填重定向后的地址
error.push.timeout: 服务没有及时响应
error.push.no-host: 无法解析主机名
error.push.no-connection: 无法连接到该服务
error.push.hung-up: 服务断开了连接
error.push.tls: 无法建立安全连接，请检查服务的证书以及它是否支持 HTTPS
error.push.rejected: 服务没有接收这条消息，请检查地址中的密钥或令牌
error.push.code: 服务拒绝了这条消息，错误码为 {{.Code}}
error.push.stranger: 收到的不是该服务的应答，请检查地址，以及是否被登录页面拦截
error.push.retired: 只支持 Teams 已停用的连接器，消息无法送达
error.push.proxy-address: 代理地址应写成 http://127.0.0.1:7890 或 socks5://127.0.0.1:1080 这样的形式
error.push.proxy: 无法连接代理，或代理没能连上该服务
error.push.mail-proxy: 邮件不能通过代理发送
error.push.mail-refused: 邮件服务器明确拒绝，请检查地址中的密码和邮箱

# The file of unsent messages
error.outbox.read: 无法读取待发的提醒：{{.Cause}}
error.outbox.write: 待发的提醒只保存在内存中：{{.Cause}}
error.outbox.damaged: "{{.Path}} 已损坏，其中待发的提醒已丢失"
error.outbox.newer: 它由更新版本的 Unstuck 写入，因此保持原样；请更新 Unstuck
