// What a page or another catalog may build on.
export type {BasicStrings} from '../strings.ts';
export {BasicElement} from './basic-element.ts';
export {uniqueId} from './dom.ts';
export {BasicField} from './field.ts';
export {foldText} from './fold-text.ts';
export {icon} from './icon.ts';
export {standaloneHost} from './standalone-host.ts';
export {basicStyleSheet} from './styles/index.ts';

export {BasicButton} from './button.ts';
export {BasicCheckBox} from './check-box.ts';
export {BasicChoicePicker} from './choice-picker.ts';
export {BasicDateTimeInput} from './date-time-input.ts';
export {BasicIcon} from './icon.ts';
export {BasicCard, BasicColumn, BasicDivider, BasicList, BasicRow} from './layout.ts';
export {BasicAudioPlayer, BasicImage, BasicVideo} from './media.ts';
export {BasicModal} from './modal.ts';
export {BasicSlider} from './slider.ts';
export {BasicTabs} from './tabs.ts';
export {BasicTextField} from './text-field.ts';
export {BasicText} from './text.ts';
