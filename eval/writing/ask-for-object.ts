import type * as z from 'zod/mini';
import { readJson, replyTo, type ChatModel, type ChatRequest } from '../../src/core/writing/chat.ts';

/** The JSON Schema of an object with just these properties. */
export const objectOf = (properties: object): object => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

/** The JSON object in a model's reply, or undefined if there is none of that shape. */
export async function askForObject<Value>(
  model: ChatModel,
  request: ChatRequest,
  shape: z.ZodMiniType<Value>,
): Promise<Value | undefined> {
  let reply = '';
  for await (const { text } of replyTo(model, request, {})) reply = text;
  return readJson(reply.slice(reply.indexOf('{'), reply.lastIndexOf('}') + 1), shape);
}
