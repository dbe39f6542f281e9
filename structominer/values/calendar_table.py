"""Names and orders in common languages, written by scripts/write_calendar_table.py.

From the Unicode CLDR, © Unicode, Inc., under the Unicode License v3.
"""

MONTHS = {
    1: """
eanair enero gener gennaio ianuarie ionawr jaanuar janar janeiro janner januar januara januari
januarie janvaris janvier leden ledna ocak sausio sausis sijecanj sijecnja styczen stycznia
tammikuu tammikuuta urtarrila xaneiro yanvar ιανουαριοσ ιανουαριου студзень студзеня січень
січня январь января януари јануар јануари қаңтар հունվար հունվարի ינואר جانفي جنوری كانونالثاني
يناير ژانویه जनवरी जानेवारी জানুয়ারি જાન્યુઆરી ஜனவரி జనవరి ಜನವರಿ ജനുവരി มกราคม იანვარი""",
    2: """
chwefror feabhra febbraio febreiro febrer febrero februar februara februari februarie februaris
fevereiro fevral fevrier helmikuu helmikuuta lutego luty otsaila pebrero shkurt subat unor unora
vasario vasaris veebruar veljaca veljace φεβρουαριοσ φεβρουαριου ақпан лютага лютии лютого люты
фебруар февраль февраля февруари փետրվար փետրվարի פברואר شباط فبراير فروری فوریه فيفري फ़रवरी
फेब्रुवारी ফেব্রুয়ারি ફેબ્રુઆરી பிப்ரவரி ఫిబ్రవరి ಫೆಬ್ರವರಿ ഫെബ്രുവരി กุมภาพันธ์ თებერვალი""",
    3: """
brezen brezna kovas kovo maaliskuu maaliskuuta maart mac machi marc marca marcius marco marec
maret mars marso mart marta martie marts martxoa marz marzec marzo mawrth ozujak ozujka μαρτιοσ
μαρτιου березень березня март марта наурыз сакавік сакавіка մարտ մարտի מרץ آذار مارس مارچ मार्च
মার্চ માર્ચ மார்ச் మార్చి ಮಾರ್ಚ್ മാർച്ച് มีนาคม მარტი""",
    4: """
abril aibrean apirila aprel april aprila aprile aprili aprilie aprilis aprill avril balandis
balandzio duben dubna ebrill huhtikuu huhtikuuta kwiecien kwietnia nisan prill travanj travnja
απριλιοσ απριλιου апрель апреля април квітень квітня красавік красавіка сәуір ապրիլ ապրիլի אפריל
آوریل أبريل أفريل اپریل نيسان अप्रैल एप्रिल এপ্রিল એપ્રિલ ஏப்ரல் ఏప్రిల్ ಏಪ್ರಿಲ್ ഏപ്രിൽ
เมษายน აპრილი""",
    5: """
bealtaine geguze geguzes kveten kvetna maggio mai maiatza maig maijs maio maj maja majus may
mayis mayo mei svibanj svibnja toukokuu toukokuuta μαιοσ μαιου маи мамыр мая мај травень травня
մայիս մայիսի מאי أيار ماي مايو مه مئی मई मे মে મે மே మే ಮೇ മേയ് พฤษภาคม მაისი""",
    6: """
birzelio birzelis cerven cervna czerwca czerwiec ekaina giugno haziran hunyo iunie iyun juin jun
juna junho juni junie junij junijs junio junius juny juuni kesakuu kesakuuta lipanj lipnja
mehefin meitheamh qershor xuno ιουνιοσ ιουνιου июнь июня маусым червень червня чэрвень чэрвеня
юни јун јуни հունիս հունիսի יוני جوان جون حزيران يونيو ژوئن जून জুন જૂન ஜூன் జూన్ ಜೂನ್ ജൂൺ
มิถุนายน ივნისი""",
    7: """
cervence cervenec gorffennaf heinakuu heinakuuta hulyo iuil iulie iyul juillet jul jula julai
julho juli julie julij julijs julio juliol julius juuli korrik liepa liepos lipca lipiec luglio
srpanj srpnja temmuz uztaila xullo ιουλιοσ ιουλιου июль июля липень липня ліпень ліпеня шілде
юли јул јули հուլիս հուլիսի יולי تموز جولائی جويلية يوليو يوليوز ژوئیه जुलाई जुलै জুলাই જુલાઈ
ஜூலை జులై ಜುಲೈ ജൂലൈ กรกฎาคม ივლისი""",
    8: """
abuztua agost agosti agosto agust agustos agustus aout august augusta augusti augusts augustus
augusztus avgust avqust awst elokuu elokuuta gusht kolovoz kolovoza lunasa ogos rugpjucio
rugpjutis sierpien sierpnia srpen srpna αυγουστοσ αυγουστου август августа жнівень жніуня
серпень серпня тамыз օգոստոս օգոստոսի אוגוסט اوت آب أغسطس أوت اگست غشت अगस्त ऑगस्ट আগস্ট
ઑગસ્ટ ஆகஸ்ட் ఆగస్టు ಆಗಸ್ಟ್ ഓഗസ്റ്റ് สิงหาคม აგვისტო""",
    9: """
eylul iraila meanfomhair medi rugsejis rugsejo rujan rujna sentyabr septemba septembar september
septembra septembre septembrie septembris septiembre setembre setembro setiembre settembre
setyembre shtator syyskuu syyskuuta szeptember wrzesien wrzesnia zari σεπτεμβριοσ σεπτεμβριου
верасень верасня вересень вересня сентябрь сентября септембар септември қыркүиек սեպտեմբեր
սեպտեմբերի ספטמבר أيلول سبتمبر ستمبر سپتامبر شتنبر सप्टेंबर सितंबर সেপ্টেম্বর સપ્ટેમ્બર
செப்டம்பர் సెప్టెంబర్ ಸೆಪ್ಟೆಂಬರ್ സെപ്റ്റംബർ กันยายน სექტემბერი""",
    10: """
deireadhfomhair ekim hydref listopad listopada lokakuu lokakuuta octobre octombrie octubre
oktoba oktobar oktober oktobra oktobris oktoober oktubre oktyabr ottobre outubro pazdziernik
pazdziernika rijen rijna spalio spalis tetor urria οκτωβριοσ οκτωβριου жовтень жовтня кастрычнік
кастрычніка октобар октомври октябрь октября қазан հոկտեմբեր հոկտեմբերի אוקטובר أكتوبر اکتبر
اکتوبر تشرينالأول अक्टूबर ऑक्टोबर অক্টোবর ઑક્ટોબર அக்டோபர் అక్టోబర్ ಅಕ್ಟೋಬರ್ ഒക്‌ടോബർ
ตุลาคม ოქტომბერი""",
    11: """
azaroa kasim lapkricio lapkritis listopad listopada listopadu marraskuu marraskuuta nentor
nobyembre noiembrie novemba novembar november novembra novembre novembris novembro noviembre
noyabr samhain studeni studenoga tachwedd νοεμβριοσ νοεμβριου листопад листопада лістапад
лістапада новембар ноември ноябрь ноября қараша նոյեմբեր նոյեմբերի נובמבר تشرينالثاني نوامبر
نوفمبر نومبر نونبر नवंबर नोव्हेंबर নভেম্বর નવેમ્બર நவம்பர் నవంబర్ ನವೆಂಬರ್ നവംബർ พฤศจิกายน
ნოემბერი""",
    12: """
abendua aralik decembar december decembra decembre decembrie decembris decembro dekabr desemba
desember desembre detsember dezember dezembro dhjetor dicembre diciembre disember disyembre
grudnia grudzien gruodis gruodzio joulukuu joulukuuta nollaig prosinac prosinca prosince
prosinec rhagfyr δεκεμβριοσ δεκεμβριου грудень грудня декабрь декабря декември децембар
желтоқсан снежань снежня դեկտեմբեր դեկտեմբերի דצמבר دجنبر دسامبر دسمبر ديسمبر كانونالأول
डिसेंबर दिसंबर ডিসেম্বর ડિસેમ્બર டிசம்பர் డిసెంబర్ ಡಿಸೆಂಬರ್ ഡിസംബർ ธันวาคม დეკემბერი""",
}

SHORT_MONTHS = {
    1: """
ean ene gen ian ion jaan jan janv led oca saus sij sty tammi urt xan yan ιαν сту січ янв яну јан
қаң հնվ ינו جانفي جنوری كانونالثاني يناير ژانویه जन जाने জানু જાન્યુ ஜன జన ಜನ ജനു มค იან""",
    2: """
chw chwef feabh feb febr fev fevr helmi lut ots peb shk sub uno vas veebr velj φεβ ақп лют феб
фев февр փտվ פבר شباط فبراير فروری فوریه فيفري फ़र फेब्रु ফেব ફેબ્રુ பிப் ఫిబ్ర ಫೆಬ್ರ ഫെബ്രു กพ
თებ""",
    3: """
bre kov maalis mac mar marc mars marta marts marz maw mrt ozu μαρ бер мар март нау сак մրտ מרץ
آذار مارس مارچ मार्च মার্চ માર્ચ மார் మార్చి ಮಾರ್ಚ್ മാർ มีค მარ""",
    4: """
abr aib api apr avr bal dub ebr huhti kwi nis pri tra απρ апр квіт кра сәу ապր אפר آوریل أبريل
أفريل اپریل نيسان अप्रैल एप्रि এপ্রি এপ্রিল એપ્રિલ ஏப் ఏప్రి ಏಪ್ರಿ ഏപ്രി เมย აპრ""",
    5: """
beal geg kve mag mai maig maijs maio maj may mei svi touko μαι маи мам мая мај трав մյս מאי
أيار ماي مايو مه مئی मई मे মে મે மே మే ಮೇ മേയ് พค მაი""",
    6: """
birz cvn cze eka giu haz hun iun iyn juin jun juni juny juuni kesa lip meh meith qer xuno ιουν
июн июнь мау черв чэр юни јун հնս יוני جوان جون حزيران يونيو ژوئن जून জুন જૂન ஜூன் జూన్ ಜೂನ್
ജൂൺ มิย ივნ""",
    7: """
cvc gor gorff heina hul iuil iul iyl juil jul juli juuli korr liep lip lug srp tem uzt xul ιουλ
июл июль лип ліп шіл юли јул հլս יולי تموز جولائی جويلية يوليو يوليوز ژوئیه जुल जुलै জুল জুলাই
જુલાઈ ஜூலை జులై ಜುಲೈ ജൂലൈ กค ივლ""",
    8: """
abu ag ago agu aout aug avg avq awst elo gush kol lun ogo rugp sie srp αυγ авг жні серп там օգս
אוג اوت آب أغسطس أوت اگست غشت अग ऑग আগ আগস্ট ઑગસ્ટ ஆக ఆగ ಆಗ ഓഗ สค აგვ""",
    9: """
eyl ira medi mfomh rugs ruj sen sep sept set sht syys szept wrz zar σεπ вер сент сеп қыр սեպ ספט
أيلول سبتمبر ستمبر سپتامبر شتنبر सप्टें सित সেপ সেপ্ট સપ્ટે செப் సెప్టెం ಸೆಪ್ಟೆಂ സെപ്റ്റം กย
სექ""",
    10: """
dfomh eki hyd lis loka oct okt ott out paz rij spal tet urr οκτ жовт кас окт қаз հոկ אוק أكتوبر
اکتبر اکتوبر تشرينالأول अक्टू ऑक्टो অক্টো ઑક્ટો அக் అక్టో ಅಕ್ಟೋ ഒക്ടോ ตค ოქტ""",
    11: """
aza kas lapkr lis marras nen nob nov noy samh stu tach νοε лист ліс нов ное нояб қар նոյ נוב
تشرينالثاني نوامبر نوفمبر نومبر نونبر नव नोव्हें নভে નવે நவ నవం ನವೆಂ നവം พย ნოე""",
    12: """
abe ara dec dek des dets dez dhj dic dis gru gruod joulu noll pro rhag δεκ груд дек дец жел сне
դեկ דצמ دجنبر دسامبر دسمبر ديسمبر كانونالأول डिसें दिस ডিসে ડિસે டிச డిసెం ಡಿಸೆಂ ഡിസം ธค დეკ""",
}

WEEKDAYS = {
    0: """
astelehena bazarertəsi deluain dilluns dyddllun ehene esmaspaev hetfo isnin jumatatu lundi
lunedi lunes luni luns maanantai maanantaina maandag mandag manudagur montag pazartesi
pirmadienis pirmdiena pondeli pondelok ponedeljak ponedeljek ponedjeljak poniedziałek
segundafeira senin δευτερα дүисенбі панядзелак понеделник понедельник понедељак понеділок
երկուշաբթի יוםשני الاثنين دوشنبه پیر सोमवार সোমবার સોમવાર திங்கள் సోమవారం ಸೋಮವಾರ തിങ്കളാഴ്‌ച
วันจันทร์ ორშაბათი""",
    1: """
antradienis asteartea cərsənbəaxsami demairt dienstag dimarts dinsdag dyddmawrth emarte jumanne
kedd mardi martedi martes marti otrdiena sali selasa teisipaev tercafeira tiistai tiistaina
tirsdag tisdag torek utery utorak utorok wtorek þriðjudagur τριτη ауторак вторник вівторок
сеисенбі уторак երեքշաբթի יוםשלישי الثلاثاء سه‌شنبه منگل मंगलवार मंगळवार মঙ্গলবার મંગળવાર
செவ்வாய் మంగళవారం ಮಂಗಳವಾರ ചൊവ്വാഴ്ച ചൊവ്വാഴ്‌ച วันอังคาร სამშაბათი""",
    2: """
asteazkena carsamba cərsənbə deceadaoin dimecres dyddmercher emerkure jumatano keskiviikko
keskiviikkona kolmapaev mercoledi mercores mercredi miercoles miercuri mittwoch miyerkules
miðvikudagur onsdag quartafeira rabu sreda srijeda sroda streda szerda treciadienis tresdiena
woensdag τεταρτη серада середа среда сряда сәрсенбі չորեքշաբթի יוםרביעי الأربعاء بدھ چهارشنبه
बुधवार বুধবার બુધવાર புதன் బుధవారం ಬುಧವಾರ ബുധനാഴ്‌ച วันพุธ ოთხშაბათი""",
    3: """
alhamisi cetrtek ceturtdiena cetvrtak csutortok ctvrtek cuməaxsami czwartek deardaoin dijous
donderdag donnerstag dyddiau eenjte fimmtudagur giovedi huwebes jeudi joi jueves kamis
ketvirtadienis khamis neljapaev osteguna persembe quintafeira stvrtok torsdag torstai torstaina
xoves πεμπτη беисенбі чацвер четвер четверг четвртак четврток четвъртък հինգշաբթի יוםחמישי
الخميس جمعرات پنجشنبه गुरुवार বৃহস্পতিবার ગુરુવાર வியாழன் గురువారం ಗುರುವಾರ വ്യാഴാഴ്‌ച
วันพฤหัสบดี ხუთშაბათი""",
    4: """
biyernes cuma cumə dehaoine divendres dyddgwener epremte fostudagur fredag freitag ijumaa jumaat
jumat ostirala patek penktadienis pentek perjantai perjantaina petak petek piatek piatok
piektdiena reede sextafeira vendredi venerdi venres viernes vineri vrijdag vrydag παρασκευη жұма
пʼятниця петак петок петък пятница пятніца ուրբաթ יוםשישי الجمعة جمعه جمعہ शुक्रवार শুক্রবার
શુક્રવાર வெள்ளி శుక్రవారం ಶುಕ್ರವಾರ വെള്ളിയാഴ്‌ച วันศุกร์ პარასკევი""",
    5: """
cumartesi desathairn dissabte dyddsadwrn eshtune jumamosi larunbata lauantai lauantaina
laugardagur laupaev lordag lørdag sabado sabato sabtu sambata samedi samstag saterdag
sestadienis sestdiena sobota subota szombat sənbə zaterdag σαββατο сабота сенбі суббота субота
събота շաբաթ יוםשבת السبت شنبه ہفتہ शनिवार শনিবার શનિવાર சனி శనివారం ಶನಿವಾರ ശനിയാഴ്‌ച วันเสาร์
შაბათი""",
    6: """
ahad bazar dedomhnaigh dimanche diumenge domenica domingo duminica dyddsul ediel igandea
jumapili linggo minggu nedela nedele nedelja nedjelja niedziela pazar puhapaev sekmadienis
sondag sonntag sunnudagur sunnuntai sunnuntaina svetdiena søndag vasarnap zondag κυριακη
воскресенье жексенбі недела неделя недеља неділя нядзеля կիրակի יוםראשון اتوار الأحد یکشنبه
रविवार রবিবার રવિવાર ஞாயிறு ఆదివారం ಭಾನುವಾರ ഞായറാഴ്‌ച วันอาทิตย์ კვირა""",
}

LANGUAGES = """
af az bg bs cs cy da de el en es et eu fi fil ga gl gu he hi hr hu hy id is it ka kk kn lt lv mk
ml mr ms nb nl pl pt ro ru sk sl sq sr sv sw ta te th tr uk ur"""

ORDERS = {
    "YMD": """
af af_na af_za en_ca en_jp en_se en_za eu eu_es fa fa_af fa_ir fr_ca hu hu_hu ja ja_jp ko ko_cn
ko_kp ko_kr lt lt_lt sv sv_se zh""",
    "DMY": """
ar ar_ae ar_bh ar_dj ar_dz ar_eg ar_eh ar_er ar_il ar_iq ar_jo ar_km ar_kw ar_lb ar_ly ar_ma
ar_mr ar_om ar_ps ar_qa ar_sa ar_sd ar_so ar_ss ar_sy ar_td ar_tn ar_ye az be be_by bg bg_bg bn
bn_bd bn_in bs ca ca_ad ca_es ca_fr ca_it cs cs_cz cy cy_gb da da_dk da_gl de de_at de_be de_ch
de_de de_it de_li de_lu el el_cy el_gr en_ae en_ag en_ai en_at en_au en_bb en_be en_bm en_bs
en_bw en_bz en_cc en_ch en_ck en_cm en_cx en_cy en_cz en_de en_dg en_dk en_dm en_ee en_er en_es
en_fi en_fj en_fk en_fm en_fr en_gb en_gd en_ge en_gg en_gh en_gi en_gm en_gs en_gy en_hk en_hu
en_id en_ie en_il en_im en_in en_io en_it en_je en_jm en_ke en_ki en_kn en_ky en_lc en_lr en_ls
en_lt en_lv en_mg en_mo en_ms en_mt en_mu en_mv en_mw en_my en_na en_nf en_ng en_nl en_no en_nr
en_nu en_nz en_pg en_pk en_pl en_pn en_pt en_pw en_ro en_rw en_sb en_sc en_sd en_sg en_sh en_si
en_sk en_sl en_ss en_sx en_sz en_tc en_tk en_to en_tt en_tv en_tz en_ua en_ug en_vc en_vg en_vu
en_ws en_zm en_zw es es_ar es_bo es_br es_bz es_cl es_co es_cr es_cu es_do es_ea es_ec es_es
es_gq es_gt es_hn es_ic es_mx es_ni es_pe es_ph es_py es_sv es_us es_uy es_ve et et_ee fi fi_fi
fr fr_be fr_bf fr_bi fr_bj fr_bl fr_cd fr_cf fr_cg fr_ch fr_ci fr_cm fr_dj fr_dz fr_fr fr_ga
fr_gf fr_gn fr_gp fr_gq fr_ht fr_km fr_lu fr_ma fr_mc fr_mf fr_mg fr_ml fr_mq fr_mr fr_mu fr_nc
fr_ne fr_pf fr_pm fr_re fr_rw fr_sc fr_sn fr_sy fr_td fr_tg fr_tn fr_vu fr_wf fr_yt ga ga_gb
ga_ie gl gl_es gu gu_in he he_il hi hi_in hr hr_ba hr_hr hy hy_am id id_id is is_is it it_ch
it_it it_sm it_va ka ka_ge kk kk_kz kn kn_in lv lv_lv mk mk_mk ml ml_in mr mr_in ms ms_bn ms_id
ms_my ms_sg nb nb_no nb_sj nl nl_aw nl_be nl_bq nl_cw nl_nl nl_sr nl_sx pl pl_pl pt pt_ao pt_br
pt_ch pt_cv pt_gq pt_gw pt_lu pt_mo pt_mz pt_pt pt_st pt_tl ro ro_md ro_ro ru ru_by ru_kg ru_kz
ru_md ru_ru ru_ua sk sk_sk sl sl_si sq sq_al sq_mk sq_xk sr sv_ax sv_fi sw sw_cd sw_ke sw_tz
sw_ug ta ta_in ta_lk ta_my ta_sg te te_in th th_th tr tr_cy tr_tr uk uk_ua ur ur_in ur_pk vi
vi_vn""",
    "MDY": """
en en_as en_bi en_gu en_mh en_mp en_ph en_pr en_um en_us en_vi es_pa es_pr fil fil_ph""",
}
