// An MCP Apps host made of the makers' AppBridge. The test bundles it, and supplies `window.server`.
import {AppBridge, PostMessageTransport} from '@modelcontextprotocol/ext-apps/app-bridge';

window.host = async (html) => {
  const frame = document.createElement('iframe');
  frame.sandbox = 'allow-scripts';
  frame.height = 20;
  document.body.append(frame);
  const capabilities = {openLinks: {}, serverTools: {}, serverResources: {}, updateModelContext: {text: {}}};
  const bridge = new AppBridge(null, {name: 'test', version: '1'}, capabilities, {
    hostContext: {theme: 'dark', locale: 'de-DE'},
  });
  bridge.oncalltool = (params) => window.server('tools/call', params);
  bridge.onreadresource = (params) => window.server('resources/read', params);
  bridge.onopenlink = (params) => window.server('link', params);
  bridge.onmessage = (params) => window.server('message', params);
  bridge.onupdatemodelcontext = (params) => window.server('context', params);
  bridge.onsizechange = ({height}) => (frame.height = height);
  const initialized = new Promise((resolve) => (bridge.oninitialized = resolve));
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html;
  await initialized;
  window.bridge = bridge;
};
