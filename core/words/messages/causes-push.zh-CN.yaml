"push URL %s (%s): %s": 第 %s 个推送地址（%s）：%s
no such service is known: 无法识别这个服务
the URL lacks a part that its service needs, or has one that it does not take: 地址缺少该服务需要的部分，或含有它不接受的部分
signing in to the service failed: 登录该服务失败
the service redirected the message; give the URL that it leads to: 服务要求重定向，请改填重定向后的地址
the service did not answer in time: 服务没有及时响应
the host's name could not be looked up: 无法解析主机名
no connection could be made to the service: 无法连接到该服务
the service closed the connection: 服务断开了连接
no secure connection could be made; check the service's certificate, and whether it speaks HTTPS: 无法建立安全连接，请检查服务的证书以及它是否支持 HTTPS
the service did not accept the message; check the URL's key or token: 服务没有接收这条消息，请检查地址中的密钥或令牌
the service refused the message with its error code %s: 服务拒绝了这条消息，错误码为 %s
the answer is not the service's own; check the address, and whether a sign-in page stands before it: 收到的不是该服务的应答，请检查地址，以及是否被登录页面拦截
only the retired connectors of Teams are known, and they no longer deliver: 只支持 Teams 已停用的连接器，消息无法送达
the proxy must be an address such as http://127.0.0.1:7890 or socks5://127.0.0.1:1080: 代理地址应写成 http://127.0.0.1:7890 或 socks5://127.0.0.1:1080 这样的形式
the proxy could not be reached, or did not connect to the service: 无法连接代理，或代理没能连上该服务
mail cannot be sent through a proxy: 邮件不能通过代理发送
"line %s: a URL between [ and ] needs quotes, and the list must end in ], as in [\"ntfy://ntfy.sh/TOPIC?priority=high\"]": 第 %s 行：写在 [ 和 ] 之间的地址需要加引号，列表也要以 ] 结尾，例如 ["ntfy://ntfy.sh/主题?priority=high"]
the mail server refused for good; check the URL's password and addresses: 邮件服务器明确拒绝，请检查地址中的密码和邮箱
"the alerts that waited cannot be read: %s": 无法读取待发的提醒：%s
"the alerts that wait are in memory only: %s": 待发的提醒只保存在内存中：%s
"%s was damaged, and the alerts that waited in it are lost": "%s 已损坏，其中待发的提醒已丢失"
a newer Unstuck wrote it, so it is left as it is; update Unstuck: 它由更新版本的 Unstuck 写入，因此保持原样；请更新 Unstuck
