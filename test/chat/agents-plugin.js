const started = [];

/** Gives browser tests the URL of a scripted agent, as `executeServerCommand('agent', {stack, turns})`. */
export const scriptedAgents = {
  name: 'scripted-agents',
  async executeCommand({command, payload}) {
    if (command !== 'agent') return undefined;
    // The SDKs take a while to load, and most runs need none.
    const {startAgent} = await import('./agents.js');
    const agent = await startAgent(payload.stack, payload.turns);
    started.push(agent);
    return agent.url;
  },
  serverStop() {
    for (const agent of started) agent.close();
  },
};
