import {Button} from './button.js';
import {CheckBox} from './check-box.js';
import {ChoicePicker} from './choice-picker.js';
import {DateTimeInput} from './date-time-input.js';
import {Icon} from './icon.js';
import {Card, Column, Divider, List, Row} from './layout.js';
import {AudioPlayer, Image, Video} from './media.js';
import {Modal} from './modal.js';
import {Slider} from './slider.js';
import controls from './styles/controls.css';
import layout from './styles/layout.css';
import media from './styles/media.css';
import panels from './styles/panels.css';
import text from './styles/text.css';
import {Tabs} from './tabs.js';
import {TextField} from './text-field.js';
import {Text} from './text.js';

/** The element for each component of the basic catalog. */
export const elements: Record<string, CustomElementConstructor> = {
  Text,
  Image,
  Icon,
  Video,
  AudioPlayer,
  Row,
  Column,
  List,
  Card,
  Tabs,
  Modal,
  Divider,
  Button,
  TextField,
  CheckBox,
  ChoicePicker,
  Slider,
  DateTimeInput,
};

/** Layout comes last: where a component sits overrides how it would size itself. */
export const styles: string[] = [text, media, controls, panels, layout];
