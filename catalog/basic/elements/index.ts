import {BasicButton} from './button.ts';
import {BasicCheckBox} from './check-box.ts';
import {BasicChoicePicker} from './choice-picker.ts';
import {BasicDateTimeInput} from './date-time-input.ts';
import {BasicIcon} from './icon.ts';
import {BasicCard, BasicColumn, BasicDivider, BasicList, BasicRow} from './layout.ts';
import {BasicAudioPlayer, BasicImage, BasicVideo} from './media.ts';
import {BasicModal} from './modal.ts';
import {BasicSlider} from './slider.ts';
import {BasicTabs} from './tabs.ts';
import {BasicTextField} from './text-field.ts';
import {BasicText} from './text.ts';

/** The element for each component of the basic catalog. */
export const elements: Record<string, CustomElementConstructor> = {
  Text: BasicText,
  Image: BasicImage,
  Icon: BasicIcon,
  Video: BasicVideo,
  AudioPlayer: BasicAudioPlayer,
  Row: BasicRow,
  Column: BasicColumn,
  List: BasicList,
  Card: BasicCard,
  Tabs: BasicTabs,
  Modal: BasicModal,
  Divider: BasicDivider,
  Button: BasicButton,
  TextField: BasicTextField,
  CheckBox: BasicCheckBox,
  ChoicePicker: BasicChoicePicker,
  Slider: BasicSlider,
  DateTimeInput: BasicDateTimeInput,
};
