# What is wrong with the spare provider.
"DSH or its provider does not know %s; choose a model that DSH lists": DSH 或服务商不认识 %s；请从 DSH 列出的模型中选择
"a request to %s failed with %s": 发往 %s 的请求失败：%s
