/** The only words that the app cannot send. The page's script uses them too. @param {string} language DSH's */
export function appIsAway(language) {
  return language.startsWith('zh')
    ? 'Unstuck 应用没有运行或没有响应。可以运行“unstuck”来启动它。'
    : 'The Unstuck app is not answering. If it is not running, start it with "unstuck".'
}
