// The demo server. It listens on loopback only, on PORT or else on 8080 or a free port.
import {once} from 'node:events';
import {createServer, type IncomingMessage, type ServerResponse} from 'node:http';
import type {AddressInfo} from 'node:net';
import {answerAction, streamBooking} from './booking/agent.ts';
import {sendCompiledCatalog} from './catalog/server.ts';
import {runChat} from './chat/agent.ts';
import {sendStatic} from './files.ts';
import {galleryExamples} from './gallery/examples.ts';
import {businessScreens} from './gallery/screens.ts';
import {Refusal, type Handler} from './http.ts';
import {modelRoutes} from './model/agent.ts';
import {modelFromEnvironment} from './model/model.ts';
import {sendPlayground, sendReference} from './playground/server.ts';
import {streamScreen} from './screens/agent.ts';
import {sendStoredFile, storeFile} from './upload/server.ts';

const model = modelFromEnvironment();

function sendJson(response: ServerResponse, value: unknown): void {
  response.writeHead(200, {'content-type': 'application/json'}).end(JSON.stringify(value));
}

/** By method and path. Any other GET is a file: `demo/chat/index.html` is `/chat/`. */
const routes: Record<string, Handler> = {
  'GET /a2ui/stream': streamBooking,
  'POST /a2ui/action': answerAction,
  'GET /catalog/catalog.compiled.js': sendCompiledCatalog,
  'POST /chat/agent': runChat,
  ...(model && modelRoutes(model)),
  'GET /playground/page.bundle.js': sendPlayground,
  'GET /reference/': sendReference,
  'POST /screens/generate': streamScreen,
  'GET /gallery/examples.json': (_, response) => sendJson(response, galleryExamples('/gallery/')),
  'GET /gallery/screens.json': (_, response) => sendJson(response, businessScreens()),
  'POST /upload/files': storeFile,
  'GET /upload/files': sendStoredFile,
};

const HOST = '127.0.0.1';
const DEFAULT_PORT = 8080;
const STRICT_CSP = "default-src 'self'; require-trusted-types-for 'script'";
/** Web Awesome fetches its icons from `data:` URLs and sets them as HTML. */
const WEB_AWESOME_CSP = "default-src 'self' data:; script-src 'self'; style-src 'self' 'unsafe-inline'";

async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const {pathname} = new URL(request.url!, `http://${HOST}`);
  const {origin, host} = request.headers;
  if (origin && origin.split('//')[1] !== host) throw new Refusal(403, 'The demo answers only its own pages.');
  const handler = routes[`${request.method} ${pathname}`];
  if (handler) return handler(request, response);
  if (request.method !== 'GET') throw new Refusal(405, `There is no ${request.method} ${pathname}.`);
  return sendStatic(response, pathname);
}

const server = createServer((request, response) => {
  const policy = request.url!.startsWith('/design-system/') ? WEB_AWESOME_CSP : STRICT_CSP;
  response.setHeader('content-security-policy', policy).setHeader('x-content-type-options', 'nosniff');
  route(request, response).catch((error: Error) => {
    if (!(error instanceof Refusal)) console.error(error);
    if (response.headersSent) return response.destroy();
    response
      .writeHead(error instanceof Refusal ? error.status : 500, {'content-type': 'text/plain'})
      .end(error.message);
  });
});

const listen = (port: number) => once(server.listen(port, HOST), 'listening');
const port = Number(process.env.PORT || DEFAULT_PORT);
await listen(port).catch((error: NodeJS.ErrnoException) => {
  if (error.code !== 'EADDRINUSE') throw error;
  console.log(`Port ${port} is in use; taking a free one.`);
  return listen(0);
});
console.log(`Demo: http://${HOST}:${(server.address() as AddressInfo).port}/`);
if (model) console.log(`The chat at /chat/ uses the model ${model.modelId}.`);
