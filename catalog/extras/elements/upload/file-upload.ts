import {html, nothing, type PropertyDeclarations} from 'lit';
import type {Upload} from '../../../../src/index.ts';
import {cached} from '../../caches.ts';
import {isContainer, recordsOf} from '../../records.ts';
import {wording} from '../../strings.ts';
import {ExtrasField, type Content} from '../element.ts';
import {shorten} from '../formats.ts';
import {symbol} from '../symbols.ts';
import {formatSize, isAccepted, readAsDataUrl, type StoredFile} from './files.ts';

/** Bytes of all the files on a surface that become `data:` URLs. */
const INLINE_LIMIT = 2 * 2 ** 20;
/** What a file's line counts for against the `instances` limit. */
const FILE_COST = 6;

const filesOf = cached((list: object): Partial<StoredFile>[] => recordsOf(list).filter(isContainer));

interface Transfer {
  file: File;
  controller: AbortController;
  /** From 0 to 1, once the page has told. */
  progress?: number;
}

export class ExtrasFileUpload extends ExtrasField<unknown> {
  static override properties: PropertyDeclarations = {
    accept: {},
    maxSize: {type: Number, attribute: 'max-size'},
    multiple: {type: Boolean},
  };

  declare accept?: string;
  declare maxSize?: number | null;
  declare multiple?: boolean | null;
  /** Each with the promise of whether its file gets attached. */
  readonly #transfers = new Map<Transfer, Promise<boolean>>();
  /** Why files of the last pick are not attached. */
  #problems: string[] = [];
  #announcement = '';
  #isDraggedOver = false;

  get #files(): Partial<StoredFile>[] {
    return isContainer(this.value) ? filesOf(this.value) : [];
  }

  get #largestFile(): number {
    return Math.min(this.maxSize || Infinity, this.a2ui.upload ? Infinity : INLINE_LIMIT);
  }

  /** The bytes that this field has put, or is putting, in `data:` URLs. */
  get #inlineBytes(): number {
    const stored = this.#files.filter(({url}) => String(url).startsWith('data:'));
    const coming = [...this.#transfers.keys()].map(({file}) => file);
    return [...stored, ...coming].reduce((sum, {size}) => sum + (Number(size) || 0), 0);
  }

  a2uiValue(): [] | undefined {
    return this.value ? undefined : [];
  }

  /** Rejects if a file does not arrive, so that a submit that has waited does not go without it. */
  a2uiPending(): Promise<unknown> | undefined {
    if (!this.#transfers.size) return undefined;
    const pending = Promise.all(this.#transfers.values()).then((attached) => {
      if (attached.includes(false)) throw new Error('A file was not uploaded.');
    });
    // The caller need not wait for it.
    pending.catch(() => {});
    return pending;
  }

  a2uiDispose(): void {
    this.#abortAll();
  }

  protected override render(): Content {
    const {a2ui, multiple} = this;
    const limit = this.#largestFile;
    const hint = limit < Infinity ? wording(a2ui, 'maxSize', {size: formatSize(limit, a2ui.locale)}) : '';
    this.setClasses('a2ui-field', 'wide', 'a2ui-file-upload');
    // The input covers the zone, unseen. It is the browser's own button, and takes the focus.
    return html`
      ${this.renderLabel()}
      <div part="drop-zone" class=${this.#isDraggedOver ? 'dragged-over' : ''}
        @dragover=${this.#drag} @dragleave=${this.#drag} @drop=${this.#drop}>
        ${symbol('upload')}
        <span>${wording(a2ui, multiple ? 'chooseFiles' : 'chooseFile')}</span>
        ${hint ? html`<small>${hint}</small>` : nothing}
        <input id=${this.controlId} type="file" title="" accept=${this.accept || nothing} ?multiple=${multiple}
          ?disabled=${a2ui.readonly} @change=${this.#pick}>
      </div>
      ${this.#renderFiles()}
      <div class="problems" role="alert">
        ${this.#problems.map((problem) => html`<div part="message error-message">${problem}</div>`)}
      </div>
      <div class="extras-unseen" role="status">${this.#announcement}</div>`;
  }

  #renderFiles(): Content {
    const files = this.#files;
    const transfers = [...this.#transfers.keys()];
    const count = files.length + transfers.length;
    if (!this.a2ui.claim(count * FILE_COST) || !count) return nothing;
    return html`
      <ul part="files">
        ${files.map((file) => this.#renderFile(file))}
        ${transfers.map((transfer) => this.#renderTransfer(transfer))}
      </ul>`;
  }

  #renderFile(file: Partial<StoredFile>): Content {
    const {a2ui} = this;
    const name = shorten(String(file.name ?? ''), 255);
    return html`
      <li part="file">
        <span>${name}</span>
        <small>${typeof file.size === 'number' ? formatSize(file.size, a2ui.locale) : nothing}</small>
        <button class="extras-remove" type="button" aria-label=${wording(a2ui, 'removeItem', {name})}
          ?hidden=${a2ui.readonly} @click=${() => this.#remove(file)}>${symbol('cross')}</button>
      </li>`;
  }

  #renderTransfer(transfer: Transfer): Content {
    const {name} = transfer.file;
    return html`
      <li part="file uploading">
        <span>${name}</span>
        <progress aria-label=${wording(this.a2ui, 'uploading', {name})}
          value=${transfer.progress ?? nothing}></progress>
        <button class="extras-remove" type="button" aria-label=${wording(this.a2ui, 'cancelUpload', {name})}
          @click=${() => this.#cancel(transfer)}>${symbol('cross')}</button>
      </li>`;
  }

  #pick(event: Event): void {
    const input = event.target as HTMLInputElement;
    this.#take([...(input.files ?? [])]);
    // Or picking the same file again would be no change.
    input.value = '';
  }

  #drag(event: DragEvent): void {
    event.preventDefault();
    const isOver = event.type === 'dragover' && !this.a2ui.readonly;
    if (isOver !== this.#isDraggedOver) this.requestUpdate();
    this.#isDraggedOver = isOver;
  }

  #drop(event: DragEvent): void {
    this.#drag(event);
    if (!this.a2ui.readonly) this.#take([...(event.dataTransfer?.files ?? [])]);
  }

  #take(files: File[]): void {
    if (!files.length) return;
    const areTooMany = files.length > 1 && !this.multiple;
    this.#problems = areTooMany ? [wording(this.a2ui, 'oneFileOnly')] : [];
    for (const file of areTooMany ? [] : files) {
      const problem = this.#problemWith(file);
      if (problem) this.#problems.push(problem);
      else this.#start(file);
    }
    this.a2uiUpdate();
  }

  #problemWith(file: File): string | undefined {
    const {a2ui, accept} = this;
    const {name, size} = file;
    if (accept && !isAccepted(file, accept)) return wording(a2ui, 'wrongFileType', {name, types: accept});
    const limit = this.#largestFile;
    if (size > limit) return wording(a2ui, 'fileTooLarge', {name, size: formatSize(limit, a2ui.locale)});
    if (a2ui.upload || size <= this.#inlineRoom()) return undefined;
    return wording(a2ui, 'filesTooLarge', {name, size: formatSize(INLINE_LIMIT, a2ui.locale)});
  }

  #inlineRoom(): number {
    const fields = this.closest('[part~=surface]')?.querySelectorAll<ExtrasFileUpload>('.a2ui-file-upload') ?? [this];
    // A single file takes the place of the one before it.
    const counted = [...fields].filter((field) => field !== this || this.multiple);
    return counted.reduce((room, field) => room - field.#inlineBytes, INLINE_LIMIT);
  }

  #start(file: File): void {
    if (!this.multiple) this.#abortAll();
    const transfer = {file, controller: new AbortController()};
    this.#transfers.set(transfer, this.#send(transfer));
  }

  async #send(transfer: Transfer): Promise<boolean> {
    const {name, type, size} = transfer.file;
    const {record} = this.a2ui;
    const url = await this.#store(transfer).catch(() => undefined);
    // One that was cancelled or replaced is gone already.
    if (!this.#transfers.delete(transfer)) return false;
    const isTooLate = this.a2ui.readonly || this.a2ui.record !== record;
    if (typeof url !== 'string' || !url || isTooLate) {
      this.#fail(wording(this.a2ui, 'uploadFailed', {name}));
      return false;
    }
    this.#announcement = wording(this.a2ui, 'uploaded', {name});
    this.write([...(this.multiple ? this.#files : []), {name, type, size, url}]);
    return true;
  }

  /** Ends at once on a cancel, whether or not the page's function heeds its signal. */
  async #store(transfer: Transfer): Promise<unknown> {
    const {signal} = transfer.controller;
    const upload: Upload = this.a2ui.upload ?? readAsDataUrl;
    const onProgress = (fraction: number): void => {
      transfer.progress = Number.isFinite(fraction) ? fraction : undefined;
      if (this.#transfers.has(transfer)) this.requestUpdate();
    };
    const cancelled = new Promise((resolve) => signal.addEventListener('abort', resolve));
    return Promise.race([upload(transfer.file, {signal, onProgress}), cancelled]);
  }

  #cancel(transfer: Transfer): void {
    this.#transfers.delete(transfer);
    transfer.controller.abort();
    this.control?.focus();
    this.#fail(wording(this.a2ui, 'uploadCancelled', {name: transfer.file.name}));
  }

  #abortAll(): void {
    for (const {controller} of this.#transfers.keys()) controller.abort();
    this.#transfers.clear();
  }

  #fail(problem: string): void {
    this.#problems.push(problem);
    this.a2uiUpdate();
  }

  #remove(file: Partial<StoredFile>): void {
    this.#problems = [];
    this.#announcement = '';
    this.control?.focus();
    this.write(this.#files.filter((other) => other !== file));
  }
}
