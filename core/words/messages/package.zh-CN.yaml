package.title: Unstuck
package.description: 拦下陷入循环的智能体，重试失败的模型请求，并在对话中说明。需要 Unstuck 应用。
