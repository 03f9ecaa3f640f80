import type { Embedder } from '../models/types.ts';
import type { ChatModel, Patience } from './chat.ts';
import type { WritingEvent } from './graph.ts';
import type { EarlierTurn } from './prompt.ts';

export interface Writer {
  model: ChatModel;
  embedder: Embedder;
}

export interface WritingOptions extends Patience {
  /** Earlier turns of the thread, oldest first. */
  turns?: readonly EarlierTurn[];
  onEvent?: (event: WritingEvent) => void;
}
