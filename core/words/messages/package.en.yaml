# The bundle's card on DSH's Plugins page.
package.title: Unstuck
package.description: Stops looping agents, retries failed model requests, and says so in the chat. Needs the Unstuck app.
